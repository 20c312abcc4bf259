"""Who may do what, on every route. A new route needs a line in one of the two tables."""

import json
import re
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from http.cookies import SimpleCookie
from io import BytesIO
from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from PIL import Image

from tests.club import client_of, member, order, ship, stored_game
from tests.site import PASSWORD
from tests.web.markup import Page
from vexil import catalogue
from vexil.club.games import demos, forecasts, housekeeping, seating, sign_ups
from vexil.club.games.strikes import Strikable
from vexil.club.heavy import odds as heavy_odds
from vexil.club.library import kept_rules, maps, photos
from vexil.club.models import Member
from vexil.club.notices import feeds
from vexil.club.people import accounts, club_invites
from vexil.club.talk import background
from vexil.formats.language import Reader
from vexil.kernel import REFEREE, Effort, Prompt
from vexil.kernel.seeing.contributions import Contribution
from vexil.tabletop.editor.map_draft import MapDraft

pytestmark = pytest.mark.django_db

# The stranger has no account, and the spectator no seat. Ana holds the seat in question.
# The suspended member referees every game, and still has a session and a token.
NAMES = {
    "stranger": None,
    "spectator": "eve",
    "opponent": "bob",
    "ana": "ana",
    "referee": "marshal",
    "owner": "olga",
    "administrator": "ada",
    "suspended": "sam",
}
NOBODY, ALL = set(), set(NAMES)
MEMBERS, SEATED, OWNER = ALL - {"stranger", "suspended"}, {"opponent", "ana", "referee"}, {"owner"}
ADMINISTRATORS = {"owner", "administrator"}


def on(private=NOBODY, open=NOBODY, draft=NOBODY, demo=NOBODY):
    return {"private": private, "open": open, "draft": draft, "demo": demo}


WATCH = on(SEATED, ALL, NOBODY, ALL)
LOOK_IN = on(SEATED, ALL, SEATED, ALL)
AS_ANA = on({"ana", "referee"}, {"ana", "referee"}, NOBODY, ALL)
AS_REFEREE = on({"referee"}, {"referee"}, NOBODY, ALL)
ORGANISE = on({"referee"}, {"referee"}, {"referee"})
HAND_OVER = on({"ana", "referee"}, {"ana", "referee"}, {"ana", "referee"})
AMEND = on({"referee"}, {"referee"})
PREPARE = on(draft={"referee"})


def signed_in(may):
    return {kind: who & MEMBERS for kind, who in may.items()}


@dataclass
class Line:
    """READ is a GET, WRITE a POST that changes something, and ASK a POST that does not."""

    verb: str
    path: str
    may: set | dict = field(repr=False)
    data: dict = field(default_factory=dict)
    ruleset: str = "space-combat"

    @property
    def method(self):
        return "GET" if self.verb == "READ" else "POST"

    @property
    def api(self):
        return self.path.startswith("/api/")


FIRE = {"prompt": Prompt("fire", "", {"ship": "Lance"}).key, "f.light": "Fang"}
PAUSE = {"prompt": Prompt("pause", "").key}
ORDER = {"do": "fire", "seat": "ana", "fields": {"ship": "Lance", "light": "Fang"}}
PROFILE = {
    "type": "escort",
    "class": "Cobra",
    "shield": 0,
    "hull": 5,
    "agility": 3,
    "cost": 400,
    "name": "Dart",
}
SEALED_KEY = Strikable(Contribution(2, "ana", "sealedword"), []).key
NEWCOMER = {"name": "zoe", "password": PASSWORD}


def fields(prefix, values):
    return {f"{prefix}.{name}": value for name, value in values.items()}


SETUP = {"f.title": "Another", "f.setup.location": "Gate"}

CLUB = [
    Line("READ", "/", ALL),
    Line("READ", "/healthz", ALL),
    Line("READ", "/service-worker.js", ALL),
    Line("READ", "/scenery/unknown.svg", NOBODY),
    Line("READ", "/rules/space-combat", ALL),
    Line("READ", "/verify", ALL),
    Line("ASK", "/verify", ALL),
    Line("READ", "/army-list", ALL),
    Line("ASK", "/army-list", ALL, {"file": "{roster}"}),
    Line("WRITE", "/demos/space-combat/restart", ALL),
    Line("READ", "/sign-in", ALL),
    Line("WRITE", "/sign-in", ALL, {"name": "ana", "password": PASSWORD}),
    Line("WRITE", "/sign-in", NOBODY, {"name": "ana", "password": "a guess"}),
    Line("WRITE", "/sign-out", MEMBERS | {"suspended"}),
    Line("WRITE", "/language", MEMBERS, {"language": "fr"}),
    # A link works for whoever has it. The owner's is spent, and only leads the owner home.
    Line("READ", "/welcome/{owner_link}", OWNER),
    Line("WRITE", "/welcome/{owner_link}", NOBODY, NEWCOMER),
    Line("READ", "/join/{invitation}", ALL),
    Line("WRITE", "/join/{invitation}", ALL, NEWCOMER),
    Line("WRITE", "/join/{invitation}0", NOBODY, NEWCOMER),
    Line("READ", "/reset/{reset}", ALL),
    Line("WRITE", "/reset/{reset}", ALL, NEWCOMER),
    Line("WRITE", "/reset/{reset}0", NOBODY, NEWCOMER),
    Line("READ", "/notices/{address}", ALL),
    Line("WRITE", "/notices/{address}", ALL, {"do": "remove"}),
    Line("WRITE", "/notices/{address}0", NOBODY, {"do": "remove"}),
    Line("READ", "/feeds/{feed}.atom", ALL),
    Line("READ", "/feeds/{feed}0.atom", NOBODY),
    Line("READ", "/new", MEMBERS),
    Line("READ", "/games?q=test", MEMBERS),
    Line("WRITE", "/games", {"referee"}, {"restore": "{deleted}"}),
    Line("READ", "/games/{deleted}", NOBODY),
    Line("READ", "/ledger", MEMBERS),
    Line("READ", "/ledger.csv", MEMBERS),
    Line("READ", "/account", MEMBERS),
    Line("WRITE", "/account", MEMBERS, {"do": "issue", "label": "Phone"}),
    Line("WRITE", "/account", {"ana"}, {"do": "revoke", "token": "{anas_token}"}),
    Line("READ", "/notices", MEMBERS),
    Line("WRITE", "/notices", MEMBERS, {"do": "feed"}),
    Line("WRITE", "/notices", {"ana"}, {"do": "remove", "address": "{anas_address}"}),
    Line("READ", "/kept/space-combat/ship", MEMBERS),
    Line("WRITE", "/kept/space-combat/ship", MEMBERS, fields("f.kept", PROFILE)),
    Line("WRITE", "/kept/space-combat/ship?edit={anas_ship}", {"ana"}, {"throw_away": "1"}),
    Line("READ", "/my-rules", MEMBERS),
    Line("WRITE", "/my-rules", MEMBERS, {"ruleset": "club-campaign", "template": "ladder"}),
    Line("READ", "/my-rules/{anas_rules}", {"ana"}),
    Line("WRITE", "/my-rules/{anas_rules}", {"ana"}, {"revision": "0", "r.name": "Ana's league"}),
    Line("WRITE", "/my-rules", {"ana"}, {"copy": "{anas_rules}"}),
    Line("WRITE", "/my-rules", {"ana"}, {"rules": "{anas_rules}", "name": "Cup", "offered": "on"}),
    Line("WRITE", "/my-rules", {"ana"}, {"rules": "{anas_rules}", "remove": "1"}),
    Line("READ", "/my-rules/{anas_rules}/read", {"ana"}),
    Line("READ", "/my-rules/{anas_rules}/export", {"ana"}),
    Line("READ", "/my-rules/{anas_rules}/odds?forces=1", {"ana"}),
    Line("READ", "/maps", MEMBERS),
    Line("WRITE", "/maps", MEMBERS, {"ruleset": "epic-campaign", "picture": "{upload}"}),
    Line("READ", "/maps/{anas_map}", {"ana"}),
    Line("WRITE", "/maps/{anas_map}", {"ana"}, {"do": "delete"}),
    Line("READ", "/maps/{anas_map}/picture", {"ana"}),
    Line("READ", "/maps/{anas_map}/export", {"ana"}),
    Line("READ", "/new/space-combat", MEMBERS),
    Line("WRITE", "/new/space-combat", MEMBERS, SETUP),
    Line("WRITE", "/sign-in", NOBODY, {"name": "sam", "password": PASSWORD}),
    Line("WRITE", "/account", MEMBERS, {"do": "rename", "name": "zoe"}),
    Line("READ", "/account/data.zip", MEMBERS),
    Line("READ", "/account/delete", MEMBERS),
    Line("WRITE", "/account/delete", MEMBERS - OWNER, {"password": PASSWORD}),
    Line("WRITE", "/account/delete", NOBODY, {"password": "a guess"}),
    Line("READ", "/library", MEMBERS),
    Line("READ", "/club", MEMBERS),
    Line("READ", "/enrol/{enrolment}", ALL),
    Line("WRITE", "/enrol/{enrolment}", ALL - MEMBERS, NEWCOMER),
    Line("WRITE", "/enrol/{enrolment}0", NOBODY, NEWCOMER),
    Line("READ", "/members", ADMINISTRATORS),
    Line("WRITE", "/members", ADMINISTRATORS, {"do": "invite"}),
    Line("WRITE", "/members", OWNER, {"do": "revoke", "invite": "{owners_invite}"}),
    Line("WRITE", "/members", ADMINISTRATORS, {"member": "{ana}"}),
    Line("WRITE", "/members", OWNER, {"member": "{ada}"}),
    Line("WRITE", "/members", NOBODY, {"member": "{olga}"}),
    Line("READ", "/members/{ana}", MEMBERS),
    *(
        line
        for path, managers in (
            ("/members/{ana}/manage", ADMINISTRATORS),
            ("/members/{ada}/manage", OWNER),
            ("/members/{olga}/manage", NOBODY),
        )
        for line in (
            Line("READ", path, managers),
            Line("WRITE", path, managers, {"do": "rename", "name": "zoe"}),
            Line("WRITE", path, managers, {"do": "suspend"}),
            Line("WRITE", path, managers, {"do": "remove", "password": PASSWORD}),
            Line("WRITE", path, managers & OWNER, {"do": "crown", "password": PASSWORD}),
        )
    ),
    Line("WRITE", "/members/{ana}/manage", OWNER, {"do": "promote"}),
    Line("WRITE", "/members/{ada}/manage", OWNER, {"do": "demote"}),
    Line("WRITE", "/members/{sam}/manage", ADMINISTRATORS, {"do": "reinstate"}),
    Line("READ", "/referees", ADMINISTRATORS),
    Line("WRITE", "/referees", ADMINISTRATORS, {"game": "{game}", "referee": "{ana}"}),
    Line("READ", "/services", OWNER),
    Line("WRITE", "/services", OWNER, {"do": "forbid", "service": "discord"}),
    Line("READ", "/quotas", OWNER),
    Line("WRITE", "/quotas", OWNER, {"maps": "150"}),
    Line("READ", "/transfers", OWNER),
    Line("WRITE", "/transfers", OWNER, {"export": "{game}"}),
    Line("READ", "/api/v1/", NOBODY),
    Line("READ", "/api/v1/docs", ALL),
    Line("READ", "/api/v1/openapi.json", ALL),
    Line("READ", "/api/v1/rulesets", ALL),
    Line("READ", "/api/v1/games", MEMBERS),
    Line("READ", "/api/v1/ledger", MEMBERS),
    Line("ASK", "/api/v1/army-list", MEMBERS, {"text": "Spearmen - 120"}),
    Line("ASK", "/api/v1/army-list/file", MEMBERS, {"file": "{roster}"}),
    Line("READ", "/api/v1/kept/space-combat/ship", MEMBERS),
    Line("WRITE", "/api/v1/kept/space-combat/ship", MEMBERS, {"fields": PROFILE}),
]

GAME = [
    # A draft's address leads to its lobby.
    Line("READ", "/games/{game}", LOOK_IN),
    Line("READ", "/games/{game}?as=ana", AS_ANA | {"draft": SEATED}),
    Line("WRITE", "/games/{game}?as=ana", AS_ANA, FIRE),
    Line("WRITE", "/games/{game}", on({"ana"}, {"ana"}), FIRE),
    Line("WRITE", "/games/{game}?as=referee", AS_REFEREE, PAUSE),
    Line("READ", "/games/{game}/odds", WATCH),
    Line("READ", "/games/{game}/odds?as=ana", AS_ANA),
    Line("READ", "/games/{game}/odds/panel", WATCH),
    Line("ASK", "/games/{game}/odds/draft?as=ana", AS_ANA, FIRE),
    Line("READ", "/games/{game}/suggestions?as=ana", AS_ANA),
    Line("WRITE", "/games/{game}/suggestions?as=ana", AS_ANA, {"seen": 2}),
    # This game has no battles of its own. tests/linking/test_pages.py has one that does.
    Line("READ", "/games/{game}/battles", WATCH),
    Line("WRITE", "/games/{game}/battles", on(), {"resolve": "1"}),
    Line("READ", "/games/{game}/battles/1", WATCH),
    Line("READ", "/games/{game}/reinforcements?battle=1", on(SEATED, SEATED, NOBODY, ALL)),
    Line("WRITE", "/games/{game}/reinforcements?battle=1", on(), {"party": "Red", "units": "Red/Bow"}),
    Line("READ", "/games/{game}/battle-odds?as=referee", AS_REFEREE, ruleset="club-campaign"),
    Line("READ", "/api/v1/games/{game}/battles", signed_in(WATCH)),
    Line("WRITE", "/api/v1/games/{game}/reinforcements", on(), {"battle": "1", "party": "Red", "units": []}),
    Line("READ", "/api/v1/games/{game}/prospects?seat=ana", signed_in(AS_ANA)),
    Line("READ", "/api/v1/games/{game}/battle-odds?battle=1", on()),
    Line("READ", "/games/{game}/rules", LOOK_IN),
    Line("READ", "/games/{game}/rules/amend", AMEND, ruleset="club-campaign"),
    Line("WRITE", "/games/{game}/rules/amend", AMEND, {"do": "edit"}, ruleset="club-campaign"),
    Line("WRITE", "/games/{game}/rules/keep", signed_in(WATCH), ruleset="club-campaign"),
    Line("READ", "/games/{game}/photo?id={photo}", LOOK_IN),
    Line("READ", "/games/{game}/log.jsonl", WATCH),
    Line("READ", "/games/{game}/map.svg", WATCH, ruleset="city-campaign"),
    Line("READ", "/games/{game}/posts", WATCH),
    Line("READ", "/games/{game}/posts/latest.bbcode", WATCH),
    Line("READ", "/games/{game}/feed.atom", on(open=ALL, demo=ALL)),
    Line("READ", "/games/{game}/setup", PREPARE),
    Line("WRITE", "/games/{game}/setup", PREPARE, SETUP),
    Line("READ", "/games/{game}/seats", on(SEATED, SEATED, SEATED)),
    Line("WRITE", "/games/{game}/seats", HAND_OVER, {"do": "invite", "seat": "ana"}),
    Line("WRITE", "/games/{game}/seats", HAND_OVER, {"do": "revoke", "seat": "ana"}),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "invite", "seat": "referee"}),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "invite", "seat": ""}),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "take", "seat": "vacant"}),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "computer", "seat": "vacant"}),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "vacate", "seat": "{anas_seat}"}),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "public"}),
    Line("WRITE", "/games/{game}/seats", PREPARE, {"do": "discard"}),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "publish"}),
    Line(
        "WRITE",
        "/games/{game}/seats",
        on(draft={"ana", "opponent"}),
        {"do": "bring"} | fields("f.brought", PROFILE | {"side": "{side}"}),
    ),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "seat", "seat": "vacant", "member": "eve"}),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "remove", "seat": "{vacant_seat}"}),
    Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": "sign-ups"}),
    *(
        Line("WRITE", "/games/{game}/seats", ORGANISE, {"do": do, "seat": "{application}"})
        for do in ("approve", "send-back", "turn-away")
    ),
    # With sign-ups closed, it leads those who are seated back to the game.
    Line("READ", "/games/{game}/sign-up", on(SEATED, SEATED, SEATED)),
    Line("WRITE", "/games/{game}/sign-up", on(), {"do": "send"} | fields("f.entry", PROFILE)),
    Line("READ", "/games/{game}/manage", on(SEATED, SEATED, SEATED)),
    *(
        Line("WRITE", "/games/{game}/manage", ORGANISE, {"do": do, "title": "Another"})
        for do in ("retitle", "archive", "abandon", "bring-back", "delete")
    ),
    Line("WRITE", "/games/{game}/manage", ORGANISE | {"draft": NOBODY}, {"do": "again"}),
    Line("WRITE", "/games/{game}/manage", on(SEATED, SEATED, SEATED), {"do": "mute"}),
    Line("WRITE", "/games/{game}/manage", on(SEATED, SEATED, SEATED), {"do": "hide"}),
    Line("WRITE", "/games/{game}/manage", on(SEATED, SEATED, SEATED), {"do": "leave"}),
    Line("READ", "/games/{game}/thumbnail.svg", WATCH),
    Line("READ", "/games/{game}/standings.csv", WATCH),
    Line("READ", "/games/{game}/talk", on(SEATED, ALL, SEATED)),
    Line("WRITE", "/games/{game}/talk", on(SEATED, SEATED, SEATED), {"do": "comment", "text": "Hello"}),
    Line("WRITE", "/games/{game}/talk", ORGANISE, {"do": "announce", "text": "Hello"}),
    Line("WRITE", "/games/{game}/talk", ORGANISE, {"do": "unpin", "comment": "{anas_comment}"}),
    Line("WRITE", "/games/{game}/talk", HAND_OVER, {"do": "remove", "comment": "{anas_comment}"}),
    *(
        Line(
            "WRITE", "/games/{game}/talk", on(may, may), {"do": do, "revision": 0, "time": "2999-01-01T20:00"}
        )
        for do, may in (
            ("propose", SEATED),
            ("accept", {"opponent", "referee"}),
            ("drop", SEATED),
            ("call_off", SEATED),
        )
    ),
    Line("READ", "/games/{game}/background", on(SEATED, ALL, SEATED)),
    Line("WRITE", "/games/{game}/background", ORGANISE, {"text": "War", "replaces": background.version("")}),
    Line("READ", "/games/{game}/entries/2/remove", on(SEATED, SEATED, NOBODY, ALL)),
    Line("WRITE", "/games/{game}/entries/2/remove", on({"ana"}, {"ana"}, NOBODY, ALL), {"what": SEALED_KEY}),
    Line("READ", "/games/{game}/notices", LOOK_IN),
    Line("WRITE", "/games/{game}/notices", signed_in(LOOK_IN), {"do": "feed"}),
    Line("WRITE", "/games/{game}/notices", ORGANISE, {"do": "remove", "address": "{channel}"}),
    Line("READ", "/api/v1/games/{game}", signed_in(WATCH)),
    Line("READ", "/api/v1/games/{game}?seat=ana", signed_in(AS_ANA)),
    Line("WRITE", "/api/v1/games/{game}/orders", signed_in(AS_ANA), ORDER),
    Line("WRITE", "/api/v1/games/{game}/orders", signed_in(AS_REFEREE), {"do": "pause", "seat": "referee"}),
    Line("ASK", "/api/v1/games/{game}/preview", signed_in(AS_ANA), ORDER),
    Line("READ", "/api/v1/games/{game}/story", signed_in(WATCH)),
    Line("READ", "/api/v1/games/{game}/story?seat=ana", signed_in(AS_ANA)),
    Line("READ", "/api/v1/games/{game}/posts", signed_in(WATCH)),
    Line("READ", "/api/v1/games/{game}/posts/latest", signed_in(WATCH)),
    Line("READ", "/api/v1/games/{game}/log", signed_in(WATCH)),
    Line("WRITE", "/api/v1/games/{game}/photos", on(SEATED, SEATED, NOBODY, MEMBERS), {"file": "{upload}"}),
    Line("READ", "/api/v1/games/{game}/odds", signed_in(WATCH)),
    Line("ASK", "/api/v1/games/{game}/odds", signed_in(AS_ANA), {"seat": "ana"}),
    Line("READ", "/api/v1/games/{game}/odds/questions?seat=ana", signed_in(AS_ANA)),
    Line("READ", "/api/v1/games/{game}/suggestions?seat=ana", signed_in(AS_ANA)),
]
for ruleset in catalogue.rulesets():
    for sheet, name in [("", "board"), *((f"/sheets/{each.name}", each.name) for each in ruleset.sheets)]:
        if ruleset.id != "space-combat":
            GAME += [
                Line("READ", f"/games/{{game}}{sheet}?about={{about[{name}]}}", LOOK_IN, ruleset=ruleset.id),
                Line("WRITE", f"/games/{{game}}{sheet}?as=referee", AS_REFEREE, PAUSE, ruleset.id),
            ]

# What Ana has sealed: in space combat below, and in the city's demo.
SECRETS = re.compile("sealedword|tram line")
POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
CSRF = "c" * 32


def has_inline_code(html):
    """Parsing is slow, so a page is parsed only if it holds something that could be such code."""
    suspect = r"""<style|<script(?! src=)|[\s"'/](style|on\w+)\s*=|javascript:"""
    return re.search(suspect, html, re.IGNORECASE) and Page(html).inline


def picture(colour):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return file.getvalue()


def subjects_of_sheets(row):
    """By each sheet's name, something that the game's own pages open it about."""
    found, board = {}, f"/games/{row.pk}"
    waiting = [f"{board}?as={seat}" for seat in (row.seats.exclude(name=REFEREE).first().name, REFEREE)]
    while waiting and len(found) < len(row.ruleset.sheets):
        for link in Page(client_of(None).get(waiting.pop()).text).links:
            address = urlsplit(link)
            if (sheet := address.path.partition("/sheets/")[2]) and sheet not in found:
                found[sheet] = parse_qs(address.query).get("about", [""])[0]
                waiting.append(link)
    for sheet in {each.name for each in row.ruleset.sheets} - set(found):
        # Nothing leads to it in this position, but it takes the same subject as some other sheet.
        address = f"{board}/sheets/{sheet}?about="
        subjects = ["", *found.values()]
        found[sheet] = next(
            each for each in subjects if client_of(None).get(address + each).status_code == 200
        )
    return found


def make_game(kind, ruleset):
    """What the tables' braces stand for."""
    about = defaultdict(str)
    if ruleset == "space-combat":
        ships = [ship("Lance", "ana", "empire"), ship("Spear", "ana", "empire"), ship("Fang", "bob", "chaos")]
        row = stored_game({"location": "Gate", "ships": ships}, publish=kind != "draft", max_rounds=2)
        if row.published:
            order(row, "ana", "fire", ship="Spear", light="Fang", say="sealedword")
        row.seats.create(name="vacant")
    else:
        row = demos.restart(catalogue.ruleset(ruleset))
        about |= subjects_of_sheets(row)
        for seat in row.seats.all():
            # Bob's is the seat with a secret note.
            seat.member = member({REFEREE: "marshal", "bob": "ana", "Ana": "ana"}.get(seat.name, "bob"))
            seat.save()
    row.seats.create(name=REFEREE, member=member("sam"))
    if kind == "demo":
        row.seats.update(member=None)
    row.refresh_from_db()
    row.public, row.demo = kind != "private", kind == "demo"
    row.draft = (row.draft or "{}") if kind == "draft" else None
    row.has_reminders = True
    row.save()
    evening = datetime(2998, 1, 1, 20, tzinfo=UTC)
    row.meetings.create(agreed_time=evening, proposed_time=evening, proposed_by="ana", accepted_by=["ana"])
    anas_seat = row.seats.filter(name="ana").first()
    entry = json.dumps(PROFILE | {"side": "chaos"})
    applicant = row.applicants.create(member=member("zed"), data=entry, pending=True)
    return {
        "application": sign_ups.version_of(applicant),
        "vacant_seat": row.seats.filter(name="vacant").values_list("pk", flat=True).first(),
        "game": row.pk,
        "row": row,
        "about": about,
        "anas_comment": row.comments.create(member=member("ana"), seat="ana", text="Hi", pinned=True).pk,
        "anas_seat": anas_seat and anas_seat.pk,
        "photo": photos.add(row, BytesIO(picture("red"))),
        "channel": row.addresses.create(service="discord", target="1/secret", state="stopped").pk,
    }


def tables():
    """The count of attempts aside, and the drafts that each keeps of their own forms."""
    with connection.cursor() as cursor:
        names = set(connection.introspection.table_names(cursor)) - {"club_attempt", "club_formdraft"}
        return {name: cursor.execute(f"SELECT * FROM {name}").fetchall() for name in names}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Club:
    def __init__(self):
        accounts.register("olga", PASSWORD, owner=True)
        people = {who: name for who, name in NAMES.items() if name}
        self.sessions = {who: client_of(name).cookies["vexil_session"].value for who, name in people.items()}
        self.tokens = {who: accounts.issue_token(member(name), "tests") for who, name in people.items()}
        Member.objects.filter(name="ada").update(is_administrator=True)
        Member.objects.filter(name="sam").update(suspended=True)
        self.client = Client(enforce_csrf_checks=True)

    @cached_property
    def things(self):
        ana, things = member("ana"), make_game("private", "space-combat")
        address = ana.addresses.create(service="mail", target="ana@example.org", state="unconfirmed")
        epic = catalogue.ruleset("epic-campaign")
        sketch = MapDraft(epic.maps, {"name": "Harrow"}, str)
        jpeg = maps.lay_picture(sketch, picture("green"))
        enrolment = club_invites.make(member("olga"), reusable=False)
        housekeeping.delete((deleted := stored_game()).pk)
        return things | {
            "deleted": deleted.pk,
            **{name: member(name).pk for name in ("ada", "olga", "sam")},
            "enrolment": club_invites.token_of(enrolment),
            "owners_invite": enrolment.pk,
            "anas_map": maps.create(ana, epic, sketch.data, jpeg).pk,
            "anas_rules": kept_rules.create(ana, catalogue.ruleset("club-campaign"), None, str).pk,
            "ana": ana.pk,
            "owner_link": accounts.link_token("owner"),
            "invitation": seating.token_of(seating.invite(things["game"], "vacant")),
            "reset": f"{ana.pk}/{accounts.reset_token(ana)}",
            "address": address.token,
            "feed": feeds.issue(ana, things["row"], Reader()).token,
            "anas_address": address.pk,
            "anas_token": ana.tokens.get().pk,
            "anas_ship": ana.kept.create(ruleset_id="space-combat", kind="ship", name="Old", data="{}").pk,
        }

    def send(self, who, line, things, *, proof=True):
        """Without `proof`, it is what another site can make his browser send: his cookies alone."""
        client, path = self.client, line.path.format_map(things)
        client.cookies = SimpleCookie({"vexil_csrf": CSRF, "vexil_session": self.sessions.get(who, "")})
        headers = {"X-CSRFToken": CSRF}
        if line.api:
            headers = {"Authorization": f"Bearer {self.tokens[who]}"} if who in self.tokens else {}
        headers = headers if proof else {}
        if line.method == "GET":
            return client.get(path, headers=headers)
        things = things | {"side": "empire" if who == "ana" else "chaos"}
        data = {name: self._filled(value, things) for name, value in line.data.items()}
        as_json = {"content_type": "application/json"} if line.api and "file" not in data else {}
        return client.post(path, data, headers=headers, **as_json)

    @staticmethod
    def _filled(value, things):
        if value == "{upload}":
            return SimpleUploadedFile("photo.png", picture("blue"))
        if value == "{roster}":
            roster = '<roster name="A"><forces><force name="B"><selections><selection name="C" type="unit"/>'
            return SimpleUploadedFile("list.ros", f"{roster}</selections></force></forces></roster>".encode())
        return value.format_map(things) if isinstance(value, str) else value

    def attempt(self, who, line, things, before, *, proof=True):
        """The answer, and whether a table changed. They are read only if SQLite has counted a write."""
        with undone():
            writes = connection.connection.total_changes
            answer = self.send(who, line, things, proof=proof)
            return answer, connection.connection.total_changes != writes and tables() != before

    def faults(self, line, may, things, *, secrets_for, roles=NAMES):
        before = tables()
        for who in roles:
            answer, changed = self.attempt(who, line, things, before)
            text = (b"".join(answer) if answer.streaming else answer.content).decode(errors="replace")
            served = answer.status_code < 400 and not answer.get("Location", "").startswith("/sign-in")
            inline_styles = "; style-src 'self' 'unsafe-inline'" if line.path == "/api/v1/docs" else ""
            checks = {
                "is refused": who in may and not (served and (changed or line.verb != "WRITE")),
                "is served": who not in may and served and line.verb != "WRITE",
                "changes something": changed and (who not in may or line.verb != "WRITE"),
                "reads a secret": who not in secrets_for and SECRETS.search(text),
                "meets a server error": answer.status_code >= 500,
                "has another policy": answer.get("Content-Security-Policy") != POLICY + inline_styles,
                "gets inline code": "html" in answer.get("Content-Type", "") and has_inline_code(text),
            }
            for fault in filter(checks.get, checks):
                yield f"{who} {fault} ({answer.status_code}): {line}"
        if line.method == "POST" and may:
            answer, changed = self.attempt(min(may), line, things, before, proof=False)
            if changed or answer.status_code != (401 if line.api else 403):
                yield f"a forged form is taken: {line.path}"


@pytest.fixture
def club(monkeypatch):
    monkeypatch.setattr(forecasts, "_PATIENCE_SECONDS", 60)
    # Few trials, and no clock: on a busy machine a time limit would refuse some.
    monkeypatch.setattr(heavy_odds, "Effort", lambda *_asked, **_watching: Effort(trials=20))
    return Club()


def test_the_clubs_routes(club):
    # The owner's transfer file holds the seals, and the story tells the players so.
    faults = [
        fault
        for line in CLUB
        for fault in club.faults(
            line, line.may, club.things, secrets_for=OWNER if line.path == "/transfers" else NOBODY
        )
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("kind", on())
def test_a_games_routes(club, kind):
    faults = []
    for ruleset in {line.ruleset for line in GAME}:
        # Boards are slow to draw. A role in the club could open only a private one that a spectator cannot.
        fewer = {"stranger", "spectator"} if kind == "demo" else SEATED | {"stranger", "spectator"}
        roles = NAMES if kind == "private" or ruleset == "space-combat" else fewer
        with undone():
            things = make_game(kind, ruleset)
            for line in GAME:
                if line.ruleset == ruleset:
                    faults += club.faults(
                        line,
                        line.may[kind],
                        things,
                        secrets_for=ALL if kind == "demo" else {"ana"},
                        roles=roles,
                    )
    assert not faults, "\n".join(faults)


def test_the_secrets_that_nobody_else_reads_are_there_for_their_owner(club):
    for ruleset, path in (("space-combat", ""), ("city-campaign", "/sheets/battle?about={about[battle]}")):
        line = Line("READ", "/games/{game}" + path, ALL)
        assert SECRETS.search(club.send("ana", line, make_game("private", ruleset)).text)


def routes(patterns, prefix=""):
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_the_tables_know_every_route_and_every_method(club):
    known, things = defaultdict(dict), club.things
    for line in CLUB + GAME:
        path = line.path.format_map(things).partition("?")[0]
        known[resolve(path).route][line.method] = path
    assert set(routes(get_resolver().url_patterns)) - set(known) == set()

    client = client_of("marshal")
    for route, paths in known.items():
        for method in {"GET", "POST", "PUT", "PATCH", "DELETE"} - set(paths):
            # The API's own description is the same whatever the method.
            if route not in ("api/v1/", "api/v1/docs", "api/v1/openapi.json"):
                assert client.generic(method, next(iter(paths.values()))).status_code == 405, (method, route)


def test_a_static_file_and_a_wrong_address_have_the_policy_too():
    for path in ("/static/vexil/icon.svg", "/nowhere"):
        assert Client().get(path)["Content-Security-Policy"] == POLICY


def test_no_session_token_or_link_can_be_read_from_the_database(club):
    links = [club.things[name] for name in ("invitation", "enrolment", "reset", "address", "feed")]
    stored = repr(tables())
    for secret in [PASSWORD, *club.sessions.values(), *club.tokens.values(), *links]:
        assert secret[-20:] not in stored
