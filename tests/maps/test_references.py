"""What is renamed in the map editor is followed, and what is removed is asked about first."""

import pytest
import yaml

from tests.club import client_of
from tests.maps.editing import Inputs, send, upload
from vexil.club.library import maps
from vexil.club.models import KeptMap
from vexil.tabletop.editor.renaming import renames

pytestmark = pytest.mark.django_db
CITY = {
    "name": "Ours",
    "factions": {"Clans": {"side": "green", "tags": ["horde", "loud"]}},
    "effects": {"Fog": {"text": "Range 12.", "roll": {"sides": 4}}, "geysers": {}, "Idle": {"text": "None."}},
    "garrison": ["Fog"],
    "gate": {"sector": "keep", "side": "green"},
    "blast": {"sector": "quay", "reaches": ["mill"]},
    "morale": {"sector": "mill", "falls_to": "horde", "shakes": "guard", "effect": "Fog"},
    "sectors": [
        {"id": "keep", "name": "Keep", "borders": ["quay", "mill"], "conditions": ["geysers", "Fog"]},
        {"id": "quay", "borders": ["mill"], "start_of": ["Clans", "sisters"]},
        {
            "id": "mill",
            "grants": [{"effect": "Fog", "tag": "Horde"}],
            "worth": [{"side": "green", "points": 3}],
        },
    ],
}
LANDS = [
    {"name": "Ash", "owner": "Orks", "borders": ["Bay", "Col"]},
    {"name": "Bay", "owner": "Empire"},
    {"name": "Col", "owner": "Orks"},
]


@pytest.fixture
def ana():
    return client_of("ana")


def imported(client, file):
    client.post("/maps", {"file": upload(yaml.safe_dump(file, sort_keys=False).encode())})
    return KeptMap.objects.get()


def agree(client, kept, question):
    """Presses the button that a page which asks first has drawn."""
    action = question.text.partition('name="agreed" value="')[2].partition('"')[0]
    assert client.post(f"/maps/{kept.pk}", Inputs(question).sent | {"agreed": action}).status_code == 303
    kept.refresh_from_db()
    return maps.contents(kept)


def is_ready(client, kept):
    return "Ready to play on" in client.get(f"/maps/{kept.pk}").text


def test_effects_factions_tags_and_sides_are_renamed_together(ana):
    kept = imported(ana, CITY)
    typed = {"effects.0.key": "Mist", "effects.1.key": "Vents", "factions.0.key": "Tribes"}
    typed |= {"factions.0.value.side": "wild", "factions.0.value.tags.0": "swarm"}
    assert send(ana, kept, **{f"f.{name}": value for name, value in typed.items()}).status_code == 303
    city = maps.contents(kept)
    keep, quay, mill = city["sectors"]
    assert list(city["effects"]) == ["Mist", "Vents", "Idle"]
    assert city["effects"]["Mist"] == CITY["effects"]["Fog"]
    vents = city["effects"]["Vents"]
    assert (vents["roll"], vents["plot"], len(vents["text"]) > 20) == ({"plus": 1}, True, True)
    assert (keep["conditions"], quay["start_of"]) == (["Vents", "Mist"], ["Tribes", "sisters"])
    assert (mill["grants"], mill["worth"][0]["side"]) == ([{"effect": "Mist", "tag": "swarm"}], "wild")
    assert (city["garrison"], city["morale"]["falls_to"], city["gate"]["side"]) == (["Mist"], "swarm", "wild")
    assert is_ready(ana, kept)


@pytest.mark.parametrize(
    ("row", "said", "gone"),
    [
        ("effects.0", "“Fog” is used by: Effects for all colonists, Morale, Keep", "fog"),
        ("factions.0.value.tags.0", "“horde” is used by: Morale", "horde"),
        ("factions.0", "“green” is used by: Final assault", "clans"),
    ],
)
def test_removing_what_is_used_says_by_what_and_waits(ana, row, said, gone):
    kept = imported(ana, CITY)
    before = maps.contents(kept)
    question = send(ana, kept, edit=f"drop f.{row}", **{"f.name": "Theirs"})
    assert said in question.text and maps.contents(kept) == before
    ana.post(f"/maps/{kept.pk}", Inputs(question).sent | {"do": "save"})
    kept.refresh_from_db()
    assert maps.contents(kept) == before | {"name": "Theirs"}

    city = agree(ana, kept, send(ana, kept, edit=f"drop f.{row}"))
    assert gone not in kept.data.lower() and "morale" not in city and is_ready(ana, kept)
    send(ana, kept, do="undo")
    assert maps.contents(kept) == before | {"name": "Theirs"}


def test_an_effect_that_nothing_uses_goes_without_a_question(ana):
    kept = imported(ana, CITY)
    ana.post(f"/maps/{kept.pk}", Inputs(send(ana, kept, edit="drop f.effects.2")).sent)
    assert list(maps.contents(KeptMap.objects.get())["effects"]) == ["Fog", "geysers"]


@pytest.mark.parametrize(
    ("region", "said", "part"),
    [(0, "Keep is the sector of the final assault: the gate goes", "gate"), (1, "its blast goes", "blast")],
)
def test_removing_a_sector_says_what_goes_with_it(ana, region, said, part):
    kept = imported(ana, CITY)
    question = send(ana, kept, region, do="remove")
    assert said in question.text and part in maps.contents(kept)
    city = agree(ana, kept, question)
    assert part not in city and len(city["sectors"]) == 2


def test_an_owner_is_renamed_joined_or_removed_everywhere(ana):
    kept = imported(ana, {"name": "Ours", "territories": LANDS})

    def owners():
        return [land.get("owner") for land in maps.contents(kept)["territories"]]

    send(ana, kept, **{"f.owner.0": "Waaagh"})
    assert owners() == ["Waaagh", "Empire", "Waaagh"]
    question = send(ana, kept, **{"f.owner.0": ""})
    assert "“Waaagh” is used by: Ash" in question.text
    agree(ana, kept, question)
    assert owners() == [None, "Empire", None]
    send(ana, kept, 0, **{"f.owner": "émpire"})
    send(ana, kept, 2, **{"f.owner": "Eldar"})
    send(ana, kept, **{"f.owner.1": "EMPIRE"})
    assert owners() == ["Empire"] * 3


def test_stored_near_twins_stay_and_no_new_one_is_made(ana):
    sectors = [{"id": "Éva", "borders": ["Eva", "mill"]}, {"id": "Eva"}, {"id": "mill"}]
    effects = {"Brûme": {}, "Brume": {}, "Fog": {}}
    kept = imported(ana, {"name": "Ours", "sectors": sectors, "effects": effects, "gate": {"sector": "Eva"}})
    assert [send(ana, kept, region).status_code for region in ("", 0, 1)] == [303] * 3 and is_ready(ana, kept)
    for region, field, name in [(2, "id", "E va"), (2, "name", "èva"), ("", "effects.2.key", "BRUME")]:
        assert send(ana, kept, region, **{f"f.{field}": name}).status_code == 422
    send(ana, kept, 2, **{"f.conditions": 1, "f.conditions.0": "FOG"})
    send(ana, kept, 0, **{"f.id": "Ada"})
    city = maps.contents(kept)
    assert (city["effects"], city["sectors"][2]["conditions"], city["gate"]) == (
        effects,
        ["Fog"],
        {"sector": "Eva"},
    )


@pytest.mark.parametrize(
    ("before", "after", "changes"),
    [
        ("a b c", "a x c y", {"b": "x"}),
        ("a b", "a x y", {"b": "x"}),
        ("a b c", "b c x", {"a": None}),
        ("a b", "b a", {}),
        ("fog rain c", "rains c", {"fog": None, "rain": "rains"}),
    ],
)
def test_a_rename_is_told_from_a_removal_and_an_addition(before, after, changes):
    assert renames(before.split(), after.split()) == changes
