"""Long posts in parts: F9, and F10 across the cuts."""

import json
import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from tests.formats.test_posts import MARKUP, SEEDS, random_game, seen
from tests.play import ODD_NAMES, give
from tests.space_combat.positions import ana, battle, bob, heavy, light, missile
from vexil import catalogue
from vexil.cli import app
from vexil.formats.reading.gamefile import GameFile
from vexil.formats.writing.parts import parts, size
from vexil.formats.writing.post import Post, bulletins, named_post, post
from vexil.formats.writing.render import RENDERERS, Discord, Forumactif, PlainText
from vexil.kernel import Grid, Heading, Line, Quote
from vexil.kernel.seeing.story import story

LINK = "https://club.example/games/abc"
ARMS = light(6, 1), heavy(2, 2), missile(2, 1)
FORTY = [
    side(f"{name} of the Line {n:02}", *ARMS, hull=30)
    for side, name in ((ana, "Lance"), (bob, "Fang"))
    for n in range(20)
]


@cache
def forty_ship_round():
    game = battle(*FORTY)
    for ship, target in zip(FORTY, [*FORTY[20:25] * 4, *FORTY[:5] * 4], strict=True):
        aim = target["name"]
        give(game, ship["player"], "fire", ship=ship["name"], light=aim, heavy=aim, missiles=[aim, aim])
    give(game, "referee", "resolve")
    return game


def check_f9(texts, ships, link):
    """`ships` is the view's, after the round."""
    assert 1 < len(texts) <= 6
    for number, text in enumerate(texts, 1):
        assert size(text) <= 2000
        assert text.count("```") % 2 == text.count("**") % 2 == 0
        assert re.search(rf"Part {number} of {len(texts)}\nReceipt of entry \d+: \w{{64}}\n{link}$", text)
    whole = "\n".join(texts)
    assert whole.count("Shortened from here on. The link below leads to the rest.") == 1
    for name, ship in ships.items():
        assert (
            len(
                re.findall(
                    rf"^- \*\*{name}\*\* · BCL {ship['shield']} · PDS {ship['hull']} .*{ship['status']}$",
                    whole,
                    re.M,
                )
            )
            == 1
        )


def test_f9_a_forty_ship_round_fits_discord_and_keeps_its_totals_and_losses():
    game = forty_ship_round()
    post = named_post(game.seen_by(None), "latest", LINK)
    texts = parts(post, Discord())
    check_f9(texts, game.view()["ships"], LINK)
    losses = [Discord().block(each) for each in post.blocks if getattr(each, "tone", "") == "strong"]
    assert losses
    assert all(any(loss in text for text in texts) for loss in losses)


def run(tmp_path, *flags):
    path = tmp_path / "game.json"
    orders = [{"by": "referee", "do": "resolve"}] * 2
    path.write_text(
        json.dumps(
            {"ruleset": "space-combat", "setup": {"location": "Gate", "ships": FORTY}, "orders": orders}
        )
    )
    return CliRunner().invoke(app, ["run", str(path), "--seed", "x", *flags])


def cut(output):
    return [part.strip() for part in re.split("-+ ✂ -+", output)]


def test_f9_holds_on_the_command_line_for_each_round(tmp_path):
    ships = json.loads(run(tmp_path, "--json").output)["view"]["ships"]
    texts = cut(run(tmp_path, "--format", "discord", "--link", LINK).output)
    assert max(map(size, texts)) <= 2000
    assert any("After round 1" in text for text in texts)
    last = [text for text in texts if "Receipt of entry 3:" in text]
    check_f9(last, {name: ship for name, ship in ships.items() if ship["status"] == "flying"}, LINK)


def test_the_command_line_prints_one_post_at_a_chosen_length(tmp_path):
    texts = cut(run(tmp_path, "--format", "forumactif", "--post", "Standings", "--length", "1500").output)
    assert max(map(size, texts)) <= 1500
    assert all(text.count("[tr][td][b]Ship[/b]") == 1 for text in texts[1:])
    assert all("".join(texts).count(ship["name"]) == 1 for ship in FORTY)
    wrong = run(tmp_path, "--post", "standing")
    assert (wrong.exit_code, "Did you mean “standings”?" in wrong.output) == (2, True)
    assert run(tmp_path, "--length", "10").exit_code == 2


@pytest.mark.parametrize("markup", ["bbcode", "forumactif"])
def test_f10_a_forum_gets_every_line_once_across_the_parts(markup):
    post = named_post(forty_ship_round().seen_by(None), "latest", LINK)
    texts = parts(post, RENDERERS[markup](), 3000)
    assert max(map(size, texts)) <= 3000 < 3000 * 5 < sum(map(size, texts))
    footer = rf"(Part \d+ of {len(texts)} )?Receipt of entry 42: {post.receipt} {LINK}$"
    columns = "Ship BCL PDS Light Heavy Missiles State"

    def body(text):
        words, found = re.subn(footer, "", seen(text, markup)[0])
        assert found == 1
        return words.replace(columns, "").split()

    assert [word for text in texts for word in body(text)] == body(RENDERERS[markup]().render(post))


words = st.lists(
    st.sampled_from([*ODD_NAMES, *MARKUP, "\n", "🎲" * 90, "_" * 700, "word"]), min_size=1, max_size=12
)
texts = words.map(lambda each: "x" + " ".join(each) + "x")
blocks = st.one_of(
    st.builds(Line, texts, st.just("S1"), st.sampled_from(["plain", "strong"])),
    st.builds(Quote, texts, st.just("*" * 120)),
    st.builds(Heading, texts.map(lambda text: text.replace("\n", " "))),
    st.builds(Grid, st.just(["a", "b"]), st.lists(st.tuples(texts, texts), min_size=1, max_size=4)),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(blocks, min_size=1, max_size=4), st.sampled_from(["bbcode", "forumactif", "discord"]))
def test_no_block_is_too_long_to_split_and_nothing_is_lost(content, markup):
    post = Post(content, 1, "0" * 64, LINK)
    split = parts(post, RENDERERS[markup](), 1000, most=1000)
    assert max(map(size, split)) <= 1000
    shown = "".join(seen(text, markup)[0] for text in split)
    assert shown.count("🎲") == PlainText().render(content).count("🎲")


def test_totals_that_outgrow_the_cap_are_cut_too():
    table = Grid(["Ship"], [["x" * 100]] * 500)
    split = parts(Post([Line("start"), table], 1, "0" * 64, LINK), Discord())
    assert len(split) == 6
    assert "Shortened" in split[0]


@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
def test_every_rule_set_posts_briefings_and_standings_all_through_a_game(ruleset):
    kinds = set()
    for seed in SEEDS:
        game = random_game(ruleset, seed)
        assert "standings" in bulletins(game.seen_by(None))
        for entry in range(1, game.tally.head + 1, 1 + game.tally.head // 15):
            for bulletin in ruleset.bulletins(game.scene_at(entry, None)):
                kinds.add(bulletin.name.partition("-")[0])
                text, tags = seen(Forumactif().render(bulletin.blocks), "forumactif")
                assert text
                assert not re.search(r"None|\{", text)
                assert tags["table"] or bulletin.name != "standings"
    assert kinds >= {"briefing", "standings"}


@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
def test_f9_even_a_whole_game_fits_discord_as_one_post(ruleset):
    split = parts(post(None, story(random_game(ruleset, SEEDS[0])), LINK), Discord())
    assert len(split) <= 6
    assert all(size(text) <= 2000 and seen(text, "discord")[0].endswith(LINK) for text in split)


def test_a_citys_briefing_has_each_armys_points_and_rolls_but_no_sealed_note():
    game = GameFile.read(catalogue.folder(catalogue.ruleset("city-campaign")) / "demo.yaml").play("x").game
    name = next(iter(bulletins(game.seen_by(None))))
    text = PlainText().render(named_post(game.seen_by(None), name))
    (battle,) = [
        each for each in game.view("bob")["battles"].values() if name == f"briefing-{each['number']}"
    ]
    legion = battle["armies"]["Black Legion"]
    assert f"Points: {legion['points']}." in text
    assert f"Rolled for Geysers: {legion['rolls']['geysers']}." in text
    assert "The note for Geysers is under seal." in text
    assert legion["notes"]["geysers"] not in text


def test_a_briefing_tells_who_is_awaited_but_no_sealed_target():
    game = battle(ana("A", light(2, 1)), bob("B", light(1, 1)), bob("C", light(1, 1)))
    twin = battle(ana("A", light(2, 1)), bob("B", light(1, 1)), bob("C", light(1, 1)))
    give(game, "ana", "fire", ship="A", light="B")
    give(twin, "ana", "fire", ship="A", light="C")
    text, other = (
        PlainText().render(named_post(each.seen_by(None), "briefing").blocks) for each in (game, twin)
    )
    assert text == other
    assert "Orders are due by 2 Mar 2026, 20:00 UTC." in text
    assert "The round still waits for B, C." in text
