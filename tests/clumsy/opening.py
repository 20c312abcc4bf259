"""Opens a game through the pages, clumsily: the setup form, the invitations and the lobby."""

import json
from dataclasses import dataclass
from importlib import import_module
from random import Random

from tests.clumsy.faults import Fault
from tests.clumsy.phone import QUICKEST_MS, SLOWEST_MS, Phone
from tests.clumsy.record import Record, game_ids
from tests.site import PASSWORD, invitation
from vexil.kernel import REFEREE

_TITLE = "[name='f.title']"


@dataclass(frozen=True)
class Plan:
    """A game to play. With no preset, its setup is one of the rule set's own random ones."""

    ruleset: object
    seed: int
    preset: str | None = None
    one_device: bool = False
    # The orders given at leisure, before the players make for the end.
    leisure: int = 5
    # The setup is the smallest of so many.
    setups: int = 1

    def __str__(self):
        parts = [self.ruleset.id, self.preset, self.one_device and "one-device", f"seed{self.seed}"]
        return "-".join(filter(None, parts))

    def game_file(self, rng):
        playtest = import_module(f"{self.ruleset.package}.playtest")
        file = min((playtest.game(rng) for _each in range(self.setups)), key=lambda each: len(str(each)))
        options = file.get("options", {}) | {"hand_dice": True}
        return json.dumps({"ruleset": self.ruleset.id, "setup": file["setup"], "options": options})


def a_gap(rng):
    return rng.randint(QUICKEST_MS, SLOWEST_MS)


class Club:
    """A server's members, each with a phone that is kept from game to game. The first is the referee."""

    def __init__(self, site, patient=False):
        self._patient = patient
        self.site = site
        self.phones = []
        self._journal = None

    def begin(self, journal):
        self._journal = journal
        for phone in self.phones:
            phone.journal = journal
            phone.page.goto("about:blank")

    def admit(self, number, link, rng):
        """The member of this number follows a link, and makes an account if they have none."""
        newcomer = number == len(self.phones)
        if newcomer:
            self.phones.append(Phone(self.site, f"Member {number}", self._patient))
        phone = self.phones[number]
        phone.journal = self._journal
        phone.open(link)
        if newcomer:
            phone.page.fill("[name=name]", phone.name)
            phone.page.fill("[name=password]", PASSWORD)
        phone.press(phone.page.query_selector("main form button.primary"), a_gap(rng))
        if (complaint := phone.complaint()) or phone.page.query_selector("header a[href^='/sign-in']"):
            self._journal.report(Fault("refused", phone, f"a double tap at the door: {complaint}"))
            phone.open("/sign-in")
            phone.page.fill("[name=name]", phone.name)
            phone.page.fill("[name=password]", PASSWORD)
            phone.enter(phone.page.query_selector("[name=password]"))
        return phone


def open_game(club, plan, rng):
    """Gives the published game's record, and the phone that holds each seat."""
    referee = club.phones[0] if club.phones else club.admit(0, club.site.server.owner_link, Random(plan.seed))
    record = Record(club.site.server, plan.ruleset, _set_up(referee, plan, rng), rng.randbytes(32))
    holders = {REFEREE: referee}
    referee_plays = rng.random() < 0.5
    guests = 0
    for number, seat in enumerate(record.seats()):
        if plan.one_device or (referee_plays and number == 0):
            form = referee.page.locator("form:has([name=do][value=take])").filter(
                has=referee.page.locator(f"[name=seat][value={json.dumps(seat, ensure_ascii=False)}]")
            )
            referee.press(form.locator("button").element_handle())
            holders[seat] = referee
        else:
            guests += 1
            holders[seat] = club.admit(guests, invitation(referee.page, seat), Random(plan.seed))
    referee.reload()
    referee.press(referee.page.query_selector("#publish button.primary"), a_gap(rng))
    if record.head != 1 or referee.complaint():
        raise Fault("refused", referee, f"publishing made {record.head} entries: {referee.complaint()}")
    return record, holders


def press_enter_in_setup(phone):
    before = game_ids(phone.site.server)
    phone.enter(phone.page.query_selector(_TITLE))
    if game_ids(phone.site.server) != before:
        raise Fault("Enter", phone, "Enter in the title opened the game")


def _set_up(referee, plan, rng):
    server, title = referee.site.server, f"Evening {rng.randrange(10**6)}"
    file = {"name": "game.yaml", "mimeType": "text/plain", "buffer": plan.game_file(rng).encode()}
    address = f"/new/{plan.ruleset.id}" + (f"?preset={plan.preset}" if plan.preset else "")

    def fill_in():
        referee.open(address)
        if not plan.preset:
            referee.note("loads a game file")
            with referee.page.expect_response(lambda response: response.request.method == "POST"):
                referee.page.set_input_files("#from-file [type=file]", file)
            referee.settle()
        referee.type(referee.page.query_selector(_TITLE), title)

    def reload(phone):
        phone.reload()
        phone.expect_text(title, "a reload")

    fill_in()
    for slip in (press_enter_in_setup, reload):
        try:
            slip(referee)
        except Fault as fault:
            referee.journal.report(fault)
            fill_in()
    before = game_ids(server)
    button = referee.page.query_selector("#setup .sticky button:not([name]):not([type=button])")
    referee.press(button, a_gap(rng))
    made = game_ids(server) - before
    if len(made) != 1:
        kind = "counted twice" if made else "refused"
        raise Fault(kind, referee, f"the setup form made {len(made)} games: {referee.complaint()}")
    (game_id,) = made
    referee.open(f"/games/{game_id}/seats")
    return game_id
