"""What is struck leaves every perspective, in a rule set that knows nothing of strikes."""

from dataclasses import dataclass, field, replace
from typing import Literal

import pytest

from tests.epic_campaign.positions import siege
from tests.kernel.toy import RACE, Move, Race, race, scores
from tests.play import give
from vexil.formats.writing.post import post
from vexil.formats.writing.render import PlainText
from vexil.kernel import Event, Line, PhotoId, Prose, _
from vexil.kernel.recording.verify import verify
from vexil.kernel.seeing.contributions import strikes_for

PHOTO = "a1" * 16


@dataclass
class Wall(Race):
    graffiti: list[str] = field(default_factory=list)
    mood: Literal["calm", "angry"] = "calm"
    poster: str = ""


class Painted(Event):
    event = "painted"
    message: str
    image: str
    mood: Literal["calm", "angry"]

    def apply(self, wall):
        wall.graffiti.append(self.message)
        wall.mood, wall.poster = self.mood, self.image or wall.poster

    def report(self):
        yield Line(_("The wall reads {message}.", message=self.message))


class Paint(Move):
    do = "paint"
    words: Prose
    photo: PhotoId | None = None

    def decide(self, desk):
        desk.touch("wall", desk.seat)
        yield Painted(message=self.words, image=self.photo or "", mood="angry")


WALL = replace(
    RACE,
    state=Wall,
    orders=[*RACE.orders, Paint],
    events=[*RACE.events, Painted],
    view=lambda scene: RACE.view(scene) | {"wall": scene.state.graffiti, "poster": scene.state.poster},
)


def strike(game, entry, value, reader=None):
    (passage,) = game.seen_by(reader).story(entry, entry)
    (found,) = [each for each in passage.contributions if each.value == value]
    game.strikes += tuple(strikes_for(game, found))


def shown(game, seat=None):
    """The story, and the view after each entry."""
    seen = game.seen_by(seat)
    views = [seen.at(entry).view() for entry in range(1, seen.entry + 1)]
    return f"{PlainText().render(post(None, seen.story()))} {views}"


def test_a_text_leaves_the_story_and_every_position_but_not_the_log():
    game = race(WALL)
    give(game, "ana", "paint", words='Rude "é"\nwords', say="Insult", photo=PHOTO)
    give(game, "bob", "paint", words="Kind")
    log = list(game.seen_by(None).log_lines())
    for value, sign in (('Rude "é"\nwords', "Rude"), ("Insult", "Insult"), (PHOTO, PHOTO)):
        assert sign in shown(game)
        strike(game, 2, value)
        assert sign not in shown(game)
    give(game, "bob", "step")
    assert (game.view()["wall"], scores(game)) == (["[…]", "Kind"], (0, 1))
    assert game.seen_by(None).story(2, 2)[0].contributions == []
    assert list(game.seen_by(None).at(3).log_lines()) == log
    assert verify(game.seen_by(None).log_lines()).fault is None


def test_what_was_undone_or_rewound_and_the_reasons_can_be_struck():
    game = race(WALL)
    give(game, "ana", "paint", words="Undone")
    give(game, "ana", "undo")
    give(game, "referee", "correct", path="scores.ana", value=3, say="Cheating")
    give(game, "bob", "roll_dice", roll="d6", reason="Spite")
    give(game, "referee", "rewind", to=1, reason="Blunder")
    give(game, "referee", "resume", reason="Sulking")
    for entry, text in {2: "Undone", 4: "Cheating", 5: "Spite", 6: "Blunder", 7: "Sulking"}.items():
        assert text in shown(game)
        strike(game, entry, text)
        assert text not in shown(game)


@pytest.mark.parametrize("opened", [False, True])
def test_sealed_words_are_their_seats_alone_until_opened(opened):
    game = race()
    give(game, "ana", "bid", count=1, say="Whisper")
    assert game.seen_by("referee").story(2, 2)[0].contributions == []
    if opened:
        give(game, "referee", "reveal")
        strike(game, 3, "Whisper")
    else:
        strike(game, 2, "Whisper", "ana")
        assert "Whisper" not in game.seen_by("ana").scene.own_words("ana")
        give(game, "referee", "reveal")
    assert "Whisper" not in shown(game, "ana") + shown(game)
    assert "The bid is 1 dice" in shown(game)


def test_a_name_or_a_fixed_value_that_reads_the_same_is_spared():
    game = race(WALL)
    give(game, "ana", "step", say="ana")
    give(game, "ana", "paint", words="angry")
    give(game, "ana", "paint", words="Rude")
    for entry, text in {2: "ana", 3: "angry", 4: "Rude"}.items():
        strike(game, entry, text)
    assert "A text was removed.\nana is at 1" in shown(game).replace("\n\n", "\n")
    assert "Rude" not in shown(game)
    assert "angry" not in shown(game)
    assert game.seen_by(None).scene.state.mood == "angry"


def test_copying_anothers_words_gives_no_power_over_them():
    game = race(WALL)
    give(game, "ana", "paint", words="Mine")
    give(game, "bob", "paint", words="Mine")
    strike(game, 3, "Mine")
    assert game.view()["wall"][0] == "Mine"
    assert [len(each.contributions) for each in game.seen_by(None).story(2)] == [1, 0]


def test_the_right_photo_can_take_a_struck_ones_place():
    table = siege().give("bob", "set_layout", gates=1, photo=PHOTO)
    entry = table.game.tally.head
    assert "photograph_fort" not in table.start().offered("bob")
    strike(table.game, entry, PHOTO)
    assert PHOTO not in shown(table.game)
    assert "photograph_fort" in table.offered("bob")
    assert table.give("bob", "photograph_fort", photo="walls")["territories.Ford.photo"] == "walls"
