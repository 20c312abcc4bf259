"""Members, games and forms for tests that go through Django's client."""

from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from threading import Barrier

from django.db import connections
from django.test import Client

from tests.site import PASSWORD
from vexil import catalogue
from vexil.club.games import drafts, housekeeping, orders, permissions
from vexil.club.games.drafts import Draft
from vexil.club.games.storage import load
from vexil.club.models import Member, StoredGame
from vexil.club.people import accounts


def ship(name, player, side, **changes):
    profile = {"type": "escort", "class": "Cobra", "shield": 0, "hull": 50, "agility": 3, "cost": 400}
    guns = [{"category": "light", "count": 2, "force": 1}]
    return {"name": name, "player": player, "side": side, **profile, "weapons": guns, **changes}


DUEL = {"location": "Outer gate", "ships": [ship("Lance", "ana", "empire"), ship("Fang", "bob", "chaos")]}


def member(name):
    return Member.objects.filter(name=name).first() or accounts.register(name, PASSWORD)


def client_of(name):
    """None is a visitor with no account."""
    client = Client()
    if name:
        client.force_login(member(name))
    return client


def api_of(name):
    return Client(headers={"Authorization": f"Bearer {accounts.issue_token(member(name), 'tests')}"})


def stored_game(
    setup=DUEL, ruleset="space-combat", *, referee="marshal", public=False, publish=True, **options
):
    """Each seat is held by a member of its name."""
    draft = Draft(setup, options)
    row = drafts.create(member(referee), catalogue.ruleset(ruleset), "A test", draft, public=public)
    for seat in row.seats.filter(member=None):
        row.seats.filter(pk=seat.pk).update(member=member(seat.name))
    if publish:
        drafts.publish(row.pk)
    return StoredGame.objects.get(pk=row.pk)


def game_of(row):
    return load(StoredGame.objects.get(pk=row.pk))


def order(row, seat, do, /, *, say=None, dice=None, seen=None, **fields):
    """Given by whoever holds the seat."""
    holder = row.seats.filter(name=seat).first().member
    return orders.give(
        permissions.game_access(row.pk, holder), orders.OrderRequest(seat, do, fields, say, dice, seen)
    )


def at_once(*jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = []

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.forms.append((attributes.get("data-do"), {}))
        elif tag == "input" and self.forms and attributes.get("type") == "hidden":
            self.forms[-1][1][attributes["name"]] = attributes["value"]


def form_for(response, do):
    """The hidden inputs of the page's first form for this order."""
    parser = _Forms()
    parser.feed(response.text)
    return next(inputs for name, inputs in parser.forms if name == do)


def titled(title, **options):
    housekeeping.retitle((row := stored_game(**options)).pk, title)
    return row
