"""F8 and F10 in every format, judged by parsers that are not ours."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache
from html.parser import HTMLParser

import bbcode
import pytest
from markdown_it import MarkdownIt

from tests.play import ODD_NAMES, give
from tests.space_combat.positions import ana, battle, bob, light, missile
from vexil import catalogue, conformance
from vexil.formats.language import Reader
from vexil.formats.writing.post import Post, post
from vexil.formats.writing.render import RENDERERS, PlainText
from vexil.kernel import Dice, Grid, Heading, Line, Phrase, Picture, Quote, Refusal, Roll
from vexil.kernel.seeing.story import story

MARKUP = [
    "**x**",
    "_x_",
    "`x`",
    "```",
    "a|b",
    "# x",
    "- x",
    "1. x",
    "> x",
    "x\\",
    "~~x~~",
    "![x](y)",
    "&amp;",
]
MARKUP += ["[/code]", "[/quote]", "[url=x]", "</td>", "<script>", '"', "{x}", "<@1>", "---"]
_VOID_TAGS = {"br", "img", "hr"}
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_BBCODE = bbcode.Parser(replace_links=False, replace_cosmetic=False)
_FORUMACTIF = bbcode.Parser(replace_links=False, replace_cosmetic=False)
for _name in ("table", "tr", "td"):
    _FORUMACTIF.add_simple_formatter(_name, f"<{_name}>%(value)s</{_name}>")
for _render, _tag in [*_BBCODE.recognized_tags.values(), *_FORUMACTIF.recognized_tags.values()]:
    _tag.replace_cosmetic = False


class Page(HTMLParser):
    """What a browser would show of a post. Every tag must close."""

    def __init__(self, html):
        super().__init__()
        self.tags, self._open, self.text = Counter(), [], ""
        self.feed(html)
        self.close()
        assert self._open == []

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        if tag not in _VOID_TAGS:
            self._open.append(tag)
        if tag not in ("strong", "b", "span", "time"):
            self.text += " "

    def handle_endtag(self, tag):
        assert tag in _VOID_TAGS or self._open.pop() == tag

    def handle_data(self, data):
        self.text += data


def shown(blocks, markup):
    return seen(RENDERERS[markup]().render(blocks), markup)


def seen(source, markup):
    """The post's words as a reader sees them, and its tags."""
    forum = {"bbcode": _BBCODE, "forumactif": _FORUMACTIF}.get(markup)
    if markup == "text":
        return " ".join(source.split()), Counter()
    if forum:
        # The parser would close a forgotten tag by itself.
        opened = []
        for kind, tag, _options, _text in forum.tokenize(source):
            if kind == _BBCODE.TOKEN_TAG_START:
                opened.append(tag)
            elif kind == _BBCODE.TOKEN_TAG_END:
                assert opened.pop() == tag
        assert opened == []
    if markup != "html":
        assert not re.search("@[^\u200b]", source), "somebody would be pinged"
        source = forum.format(source) if forum else _MARKDOWN.render(source)
    page = Page(source)
    look_alikes = str.maketrans("［］＜＞ˋ", "[]<>`", "\u200b")
    return " ".join(page.text.translate(look_alikes).split()), page.tags


@cache
def battle_of(name):
    """The name in every place that users fill."""
    arms = light(2, 1, name=name, versus={name: 2}), missile(1, 1)
    ship = ana(name, *arms, player=name, side=name, type=name, **{"class": name})
    game = battle(ship, bob("B", light(1, 1), type=name))
    words = f"{name}\n{name}\n\n    {name}"
    give(game, name, "fire", ship=name, light="B", say=words)
    give(game, "referee", "resolve", dice=[6, 1, 6])
    give(game, "referee", "correct", path=f"ships.{name}.hull", value=3, reason=words)
    give(game, "bob", "concede")
    give(game, "referee", "validate")
    return list(post(name, story(game)))


def unadorned(text):
    """Less its receipt, and its underlines, which are as long as their headings."""
    return re.sub(r"(?<= )[=-]+ |\w{64}", "", text)


@pytest.mark.parametrize("markup", RENDERERS)
def test_f8_odd_names_show_as_typed_and_break_no_markup(markup):
    plain_text, plain_tags = shown(battle_of("Zorg"), markup)
    for name in ODD_NAMES + MARKUP:
        text, tags = shown(battle_of(name), markup)
        assert unadorned(text) == unadorned(plain_text.replace("Zorg", name)), name
        assert tags == plain_tags, name


def pieces(block, markup):
    """What a block must show, piece by piece, in plain words."""
    match block:
        case Heading() | Line():
            return [block.text]
        case Grid() if markup == "discord" and not RENDERERS[markup]().grid(block).startswith("```"):
            # Too wide for a phone: each row is a line, in which a cell follows its column's name.
            shown = []
            for first, *others in block.rows:
                shown += [first] if isinstance(first, str | Phrase) else [block.columns[0], first]
                for column, cell in zip(block.columns[1:], others, strict=True):
                    shown += [column, cell] if PlainText().inline(cell) not in ("", "—") else []
            return shown
        case Grid():
            return [*block.columns, *(cell for row in block.rows for cell in row)]
        case Quote():
            return [block.text]
        case Picture():
            return [block.caption]


SEEDS = ("post", "post again")


@cache
def random_game(ruleset, seed):
    players = conformance.RandomPlayers(ruleset, seed)
    while not players.finished():
        with suppress(Refusal):
            players.game.give(players.next_move().command)
    return players.game


@cache
def random_post(ruleset, seed):
    return list(post(None, story(random_game(ruleset, seed))))


@pytest.mark.parametrize("markup", RENDERERS)
@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
def test_f10_every_step_appears_once_in_order_and_every_tag_closes(ruleset, markup):
    """The conformance suite checks that a story's blocks hold each roll once."""
    for seed in SEEDS:
        blocks = random_post(ruleset, seed)
        text, _tags = shown(blocks, markup)
        place = 0
        for block in blocks:
            furniture = ["Referee", getattr(block, "rule", None), getattr(block, "by", None)]
            for piece in pieces(block, markup):
                words = " ".join(PlainText().inline(piece).split())
                found = text.index(words, place)
                between = text[place:found]
                for allowed in [*filter(None, furniture), *(rule.id for rule in ruleset.rules[::-1]), "dice"]:
                    between = between.replace(str(allowed), "")
                assert not re.search(r"\w", between), f"{between!r} stands before {words!r}"
                place = found + len(words)
        assert text[place:] == ""


@pytest.mark.parametrize(
    ("markup", "wanted"),
    [
        ("text", "4 1"),
        ("markdown", "**4** 1"),
        ("bbcode", "[b]4[/b] 1"),
        ("html", '<b class="die">4</b> <span class="die">1</span>'),
    ],
)
def test_a_face_that_reaches_its_number_stands_out(markup, wanted):
    assert RENDERERS[markup]().inline(Dice(Roll(throw=1, sides=6, faces=(4, 1)), 4)) == wanted


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        ("en", "1200, 12,000, 0.5, 100, 0"),
        ("fr", "1200, 12\u202f000, 0,5, 100, 0"),
        ("it", "1200, 12.000, 0,5, 100, 0"),
    ],
)
def test_numbers_are_the_readers_own(language, wanted):
    assert PlainText(Reader(language)).inline([1200, 12_000, 0.5, 100.0, 0.0]) == wanted


@pytest.mark.parametrize(
    ("markup", "wanted"),
    [
        ("text", "{}"),
        ("bbcode", "{}"),
        ("discord", "{}"),
        ("markdown", "<{}>"),
        ("html", '<a href="{0}">{0}</a>'),
    ],
)
def test_a_posts_link_can_be_followed(markup, wanted):
    link = "https://forum.example/~club/view_topic.php?f=2&t=42#p1"
    last = RENDERERS[markup]().render(Post([], 1, "0", link)).splitlines()[-1]
    assert last.removeprefix('<p class="quiet">').removesuffix("</p>") == wanted.format(
        link.replace("&", "&amp;") if markup == "html" else link
    )


def test_discord_gets_a_players_address_whole_and_the_markup_around_it_escaped():
    assert RENDERERS["discord"]().inline("_https://a.example/b_c*") == r"\_https://a.example/b_c\*"


def test_the_kernels_rule_is_named_in_the_readers_language():
    assert PlainText(Reader("fr")).render([Line("x", "dice"), Line("y", "S1")]) == "x (dés)\ny (S1)"


def test_a_terminal_is_sent_no_control_character():
    assert PlainText().inline("\x1b[2J\x9b") == "\ufffd[2J\ufffd"
