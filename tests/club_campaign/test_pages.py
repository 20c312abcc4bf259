"""The board and the sheets, as a browser without scripts uses them."""

import io
import re
from urllib.parse import urlencode

import pytest
from PIL import Image

from tests.club import api_of, client_of, game_of, order, stored_game
from tests.web.markup import Page
from vexil import catalogue
from vexil.kernel import Refusal
from vexil.rulesets.club_campaign import RULESET
from vexil.tabletop.liveries import LIVERIES

pytestmark = pytest.mark.django_db

RULES = {
    "words": {"force": "gang", "unit": "fighter", "units": "fighters", "place": "turf", "round": "week"},
    "values": {
        "force": {"credits": {"label": "Creds", "start": 50, "least": 0}, "fame": {}},
        "unit": {"scars": {"type": "list"}, "xp": {}},
    },
    "rounds": 3,
    "phases": [{"name": "Fighting", "actions": ["hire", "bribe"], "battles": ["report", "challenge"]}],
    "actions": {
        "hire": {"label": "Hire a thug", "cost": {"credits": 40}, "do": [{"create": "Thug"}]},
        "bribe": {"needs": [{"that": "force.fame > 0", "else": "Nobody knows you yet."}]},
        "train": {"asks": {"pupil": {"type": "unit"}}, "do": [{"add": 1, "to": "pupil.xp"}]},
    },
    "battles": {
        "briefing": ["{force} brings {force.credits} creds."],
        "asks": {"fallen": {"label": "Down", "type": "unit", "many": True}},
        "after": [
            {"if": 'battle.result = "win"', "then": [{"add": 2, "to": "force.fame"}, {"offer": ["train"]}]},
            {"each": "battle.fallen", "do": [{"table": "wounds"}]},
        ],
    },
    "tables": {
        "wounds": {
            "die": "d6",
            "rows": {
                "1": {"text": "Dead", "do": [{"remove": "unit"}]},
                "2-6": {"text": "Lame", "do": [{"add": {"text": "Limp"}, "to": "unit.scars"}]},
            },
        }
    },
    "standings": ["force.fame"],
    "awards": {"Richest": "force.credits"},
}
FORCES = [
    {"name": "Rats", "player": "ana", "team": "Sump", "units": ["Boss", "Nib"]},
    {"name": "Crows", "player": "bob", "units": ["Queen", "Pip"]},
    {"name": "<b>Mk. IV/2", "player": "cid", "team": "Sump", "units": ["<i>Tin"]},
]


def campaign(rules=RULES, forces=FORCES, **setup):
    setup = {"rules": rules, "forces": forces, "places": [{"name": "Yard", "owner": "Rats"}], **setup}
    return stored_game(setup, "club-campaign", public=True)


class Visit:
    def __init__(self, row, member, sheet=None, about=None, language="en"):
        self.client, self.language = client_of(member), language
        query = f"?{urlencode({'about': about})}" if about else ""
        self.open(f"/games/{row.pk}" + (f"/sheets/{sheet}{query}" if sheet else ""))

    def open(self, address):
        self.address = address
        return self._show(self.client.get(address, headers={"Accept-Language": self.language}))

    def _show(self, answer):
        if answer.status_code == 303:
            return self.open(answer.url)
        assert answer.status_code == 200, Page(answer.text).text
        self.html, self.page = answer.text, Page(answer.text)
        self.text = " ".join(self.page.text.split())
        return self

    def send(self, do, answers, nth=0):
        form = [each for each in self.page.forms if each.attributes.get("data-do") == do][nth]
        return self._show(self.client.post(self.address, form.data | answers))


def fight(row, face=3):
    order(
        row, "referee", "report", sides={"Rats": {"result": "win"}, "Crows": {"fallen": ["Pip"]}}, dice=[face]
    )


def force(row, name):
    return game_of(row).view()["forces"][name]


def test_a_player_reads_what_each_action_costs_and_why_one_is_closed():
    ana = Visit(campaign(), "ana")
    assert "Week 1 / 3" in ana.text
    assert "Hire a thug Creds: 40" in ana.text
    assert "BribeNobody knows you yet." in ana.text
    assert "Creds: 40 needed, 10 available." in ana.send("act", {}).text
    assert 'id="outcome"' in ana.html


def test_a_cost_that_depends_on_an_answer_is_shown_from_the_cheapest_to_the_dearest():
    hire = {"asks": {"who": {"type": "row", "of": "thugs"}}, "cost": {"credits": "who.fee"}}
    rules = RULES | {"catalogues": {"thugs": {"Ogre": {"fee": 45}, "Boy": {"fee": 5}, "Man": {"fee": 20}}}}
    rules["actions"] = RULES["actions"] | {"hire": hire}
    assert "Hire Creds: 5–45" in Visit(campaign(rules), "ana").text


@pytest.mark.parametrize(("days", "awaited"), [(7, False), (0, True)])
def test_a_week_that_the_clock_ends_is_nobodys_move(days, awaited):
    row = campaign(RULES | {"phases": [{"name": "Games", "days": days, "battles": ["report"]}]})
    ana = Visit(row, "ana")
    assert ("Your move" in ana.text, "Your move" in ana.open("/").text) == (awaited, awaited)


def test_a_report_leads_to_the_rolls_by_hand_and_then_to_the_choice():
    row = campaign()
    ana = Visit(row, "ana")
    ana.open(next(link for link in ana.page.links if "sheets/report" in link and "Crows" in link))
    ana.send("report", {"f.sides.Rats.result": "win", "f.sides.Crows.fallen": "Crows/Pip"})
    assert "/sheets/" not in ana.address
    assert "It counts once bob confirms it." in ana.text
    assert "A battle between you is already waiting" in Visit(row, "bob", "report", "Rats").text

    bob = Visit(row, "bob").send("confirm", {"by_hand": "1"})
    assert "Roll 1d6 for Pip (Crows), Battle 1: Wounds" in bob.text
    bob.send("confirm", {"dice": "4"})
    assert re.search("After your last battle.*Pip Wounds: 4 → Lame 4 Scars: Limp", bob.text)
    ana = Visit(row, "ana")
    assert "1 choice to make" in ana.text
    ana.send("choose", {"f.with.pupil": "Rats/Nib"})
    assert force(row, "Rats")["units"]["Nib"]["xp"] == 1


def test_rolling_by_hand_is_offered_only_where_dice_may_fall():
    row = campaign()
    order(row, "ana", "report", sides={"Rats": {"result": "win"}, "Crows": {}})
    forms = Visit(row, "bob").page.forms
    by_hand = {form.attributes["data-do"] for form in forms if {"by_hand": "1"} in form.buttons}
    assert by_hand - {"roll_dice"} == {"confirm"}


def test_a_forces_sheet_has_its_units_histories():
    row = campaign()
    fight(row)
    fight(row, face=1)
    sheet = Visit(row, None, "force", "Crows").text
    assert "Week 1DownWeek 1Wounds:LameWeek 1Scars:Limp".replace(" ", "") in sheet.replace(" ", "")
    assert "Pip Out of play" in sheet


def test_a_player_renames_a_unit_on_its_page_and_the_referee_adds_one_on_the_forces():
    row = campaign()
    assert "Nibbler" in Visit(row, "ana", "unit", "Rats/Nib").send("rename", {"f.name": "Nibbler"}).text
    Visit(row, "marshal", "force", "Rats").send("add_units", {"f.units.0.name": "Tail", "f.reason": "Forgot"})
    assert list(force(row, "Rats")["units"]) == ["Boss", "Nibbler", "Tail"]


def test_a_force_is_renamed_on_its_sheet_and_its_old_battles_keep_the_name_it_fought_under():
    row = campaign()
    fight(row)
    Visit(row, "ana", "force", "Rats").send("rename_force", {"f.name": "Mice"})
    Visit(row, "marshal", "force", "Mice").send("rename_force", {"f.name": "Voles"})
    assert "Formerly: Rats, Mice" in Visit(row, None, "force", "Rats").text
    assert "Voles" in Visit(row, None, "standings").text
    assert "Rats win" in Visit(row, None, "battle", "1").text


def test_an_old_battles_page_stays_as_it_was():
    row = campaign()
    fight(row)

    def record():
        return re.search(r'id="record".*?</section>', Visit(row, None, "battle", "1").html, re.DOTALL)[0]

    before = record()
    assert "Down: Pip" in before
    assert '<span class="die">3</span>' in before
    fight(row)
    battles = RULES["battles"] | {"asks": {"fallen": {"label": "Hurt", "type": "unit", "many": True}}}
    order(row, "referee", "amend", rules={"battles": battles}, reason="Clearer")
    assert record() == before


def test_the_referee_sees_what_holds_the_calendar_up():
    row = campaign()
    fight(row)
    order(row, "ana", "report", sides={"Rats": {"result": "win"}, "Crows": {}})
    order(row, "ana", "done", force="Rats")
    order(row, "referee", "intervene", steps=[{"task": "Buy a trophy"}], reason="Lest we forget")
    referee = Visit(row, "marshal")
    for holdup in (
        "Not done yet: Crows, <b>Mk. IV/2.",
        "waits for 1 battle.",
        "made by: RRats",
        "1 task to do",
    ):
        assert holdup in referee.text
    assert "1 task to do" not in referee.send("close_task", {}).text


def test_the_referee_changes_each_thing_from_its_own_page():
    row, why = campaign(), {"f.reason": "A slip"}
    odd = "<b>Mk. IV/2"
    sheet = Visit(row, "marshal", "force", odd)
    sheet.send("intervene", {"f.adjust.value": "credits", "f.adjust.add": "-5"} | why)
    assert "Creds: 50 → 45" in sheet.text
    sheet.send("intervene", {"f.pair.forces": [odd, "Crows"]} | why, nth=-1)
    Visit(row, "marshal", "unit", "Crows/Pip").send("intervene", {"f.roll.at": "1"} | why, nth=1)
    Visit(row, "marshal", "place", "Yard").send(
        "intervene", {"f.adjust.value": "owner", "f.adjust.to": "Crows"} | why
    )
    Visit(row, "marshal", "referee").send("enlist", {"f.force.name": "Owls", "f.force.player": "dee"} | why)
    view = game_of(row).view()
    assert view["battles"]["1"]["forces"] == ["Crows", odd] or view["battles"]["1"]["forces"] == [
        odd,
        "Crows",
    ]
    assert not view["forces"]["Crows"]["units"]["Pip"]["active"]
    assert (view["places"]["Yard"]["owner"], view["forces"]["Owls"]["player"]) == ("Crows", "dee")


@pytest.mark.parametrize("later_battles", [0, 6])
def test_the_referee_reopens_any_battle_with_the_steps_in_words_and_may_edit_them(later_battles):
    row = campaign()
    fight(row)
    for _battle in range(later_battles):
        order(row, "referee", "report", sides={"Rats": {"result": "draw"}, "Crows": {}})
    sheet = Visit(row, "marshal", "battle", "1")
    assert "Rats, Fame: take away 2" in sheet.text
    assert "Pip (Crows), Scars: − Limp" in sheet.text
    scars, _fame = sheet.page.form(data_do="reopen").data["f.steps"][0].splitlines()
    sheet.send("reopen", {"f.steps": scars, "f.reason": "Wrong table"})
    assert (force(row, "Rats")["fame"], force(row, "Crows")["units"]["Pip"]["scars"]) == (2, [])
    assert "Report the result" in sheet.text


def test_a_player_tells_a_battle_with_a_photo_and_takes_it_back():
    row, photo = campaign(), io.BytesIO()
    fight(row)
    Image.new("RGB", (8, 8)).save(photo, "JPEG")
    photo.seek(0)
    assert "Tell the battle" not in Visit(row, "cid", "battle", "1").text
    ana = Visit(row, "ana", "battle", "1").send("recount", {"f.text": "A rout.", "f.photos.0.file": photo})
    told = Visit(row, None, "battle", "1")
    assert "As ana tells it A rout." in told.text
    assert told.client.get(next(link for link in told.page.links if "photo" in link)).status_code == 200
    ana.send("recount", {"f.text": "", "f.photos.0": ""})
    assert "As ana tells it" not in Visit(row, None, "battle", "1").text


def test_the_standings_have_teams_awards_and_a_chart_from_the_start():
    row = campaign()
    order(row, "referee", "intervene", steps=[{"take": 3, "from": "forces.fame"}], reason="Shame")
    order(row, "referee", "end_phase")
    order(row, "referee", "enlist", force={"name": "Owls", "player": "dee"}, reason="Late")
    fight(row)
    sheet = Visit(row, None, "standings")
    assert re.search("Teams.*Sump-4.*Richest", sheet.text.replace("−", "-"))
    curves = RULESET.sheets[0].context(game_of(row).seen_by(None).scene, "")["show"].chart.curves
    assert {curve.name: curve.points for curve in curves if curve.name in ("Rats", "Owls")} == {
        "Rats": [0, -3, -1],
        "Owls": [None, None, 0],
    }


def test_the_list_of_battles_goes_back_page_by_page_to_the_first():
    row = campaign()
    for _battle in range(22):
        order(row, "referee", "report", sides={"Rats": {"result": "draw"}, "Crows": {}})
    for about in (None, "/Crows"):
        sheet = Visit(row, None, "battles", about)
        numbers = re.findall(r'id="listed-(\d+)"', sheet.html)
        sheet.open(next(link for link in sheet.page.links if "battles?about=2" in link))
        assert numbers + re.findall(r'id="listed-(\d+)"', sheet.html) == [str(n) for n in range(22, 0, -1)]
        assert "Earlier battles" not in sheet.text


@pytest.mark.parametrize("sheet", ["battle", "battles", "force", "unit", "place", "report"])
@pytest.mark.parametrize("about", ["x", "²", "9" * 5000 + "/x"], ids=["word", "power", "long"])
def test_a_sheet_about_nothing_known_is_not_found(client, sheet, about):
    assert client.get(f"/games/{campaign().pk}/sheets/{sheet}", {"about": about}).status_code == 404


@pytest.mark.parametrize(("member", "language"), [("ana", "fr"), ("marshal", "it"), (None, "en")])
def test_every_page_that_the_board_leads_to_is_drawn_and_keeps_names_as_text(member, language):
    places = [{"name": "<u>Yard", "owner": "Rats", "borders": ["Pit"]}, {"name": "Pit"}]
    row = campaign(places=places)
    fight(row)
    order(row, "cid", "challenge", force="<b>Mk. IV/2", opponent="Rats", place="<u>Yard")
    order(row, "bob", "report", sides={"Crows": {"result": "win"}, "Rats": {}})
    visit = Visit(row, member, language=language)
    left, seen = [visit.address, f"{visit.address}?at=2"], set()
    while left:
        visit.open(left.pop())
        assert not re.search("<[biu]>(Mk|Tin|Yard)", visit.html)
        assert not visit.page.inline
        ids = [attributes["id"] for _tag, attributes in visit.page.tags if "id" in attributes]
        assert len(ids) == len(set(ids))
        fresh = {
            link for link in visit.page.links if "/sheets/" in link and not re.search("at=|download=", link)
        } - seen
        seen |= fresh
        left += fresh
    assert {re.search(r"sheets/(\w+)", link)[1] for link in seen} >= {"battle", "force", "unit", "place"}


def test_the_stylesheet_has_every_livery():
    css = (catalogue.folder(RULESET) / "static/club-campaign/board.css").read_text()
    assert dict(re.findall(r"\.(\w+) \{ --livery: (#\w+)", css)) == {
        name: livery.ink for name, livery in LIVERIES.items()
    }


def test_posts_files_the_home_card_and_undo_work_as_in_any_game():
    row = campaign()
    fight(row)
    order(row, "ana", "challenge", force="Rats", opponent="Crows")
    bob, address = Visit(row, "bob"), f"/games/{row.pk}"
    bob.send("accept", {}).send("undo", {})
    assert "You are challenged by Rats." in bob.text
    assert re.search("Your move.*Week 1: Fighting", bob.open("/").text)
    for path, words in {
        "/posts/2.markdown": "Wounds: 3 → Lame (Battle 1, rolled 3)",
        "/posts/briefing-2.bbcode": "Crows brings 50 creds.",
        "/standings.csv": "Rats,ana,2",
    }.items():
        assert words in bob.client.get(address + path).text.replace("\\", "")
    assert bob.client.get(f"{address}/thumbnail.svg").url.endswith("cover.svg")


def test_the_api_takes_a_report_and_shows_it():
    row, body = campaign(), {"do": "report", "fields": {"sides": {"Rats": {"result": "win"}, "Crows": {}}}}
    address = f"/api/v1/games/{row.pk}"
    assert api_of("ana").post(f"{address}/orders", body, "application/json").status_code == 200
    confirmation = {"do": "confirm", "fields": {"battle": 1}}
    assert api_of("bob").post(f"{address}/orders", confirmation, "application/json").status_code == 200
    assert api_of("bob").get(address).json()["view"]["forces"]["Rats"]["fame"] == 2


def test_a_battle_that_waits_leads_to_its_date():
    row = campaign()
    order(row, "ana", "challenge", force="Rats", opponent="Crows")
    bob = Visit(row, "bob")
    bob.open(next(link for link in bob.page.links if link.endswith("#dates")).removesuffix("#dates"))
    form = next(each for each in bob.page.forms if each.attributes.get("id", "").startswith("date-"))
    bob.client.post(bob.address, form.data | {"do": "propose", "time": "2990-07-01T20:30"})
    assert re.search("Battle 1: Rats – Crows.*20:30", Visit(row, "ana").text)


def test_the_calendar_shows_the_campaigns_texts_and_not_its_numbers():
    values = {"sky": {"label": "Weather", "type": "text", "start": "Fog"}, "purse": {"start": 77}}
    row = campaign(RULES | {"values": RULES["values"] | {"campaign": values}})
    calendar = re.search(r'id="calendar".*?</section>', client_of("ana").get(f"/games/{row.pk}").text, re.S)[
        0
    ]
    assert re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", calendar) == [("Weather", "Fog")]


def test_a_latecomer_needs_only_a_name():
    row = campaign()
    Visit(row, "marshal", "referee").send("enlist", {"f.force.name": "Dee", "f.reason": "Late"})
    assert force(row, "Dee")["player"] == "Dee"


def test_the_desk_tells_of_the_units_that_it_added():
    desk = Visit(campaign(), "marshal", "referee").send(
        "add_units", {"f.force": "Rats", "f.units.0.name": "Tail"}
    )
    assert "Tail" in re.search(r'id="outcome".*?</div>', desk.html, re.DOTALL)[0]


def test_a_table_rolled_for_the_wrong_kind_of_thing_says_which_it_needs():
    with pytest.raises(Refusal) as refused:
        order(campaign(), "referee", "intervene", roll={"table": "wounds", "force": "Rats"}, reason="A fall")
    assert "This table is rolled for: Fighter." in str(refused.value.message)
