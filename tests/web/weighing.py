"""A reader who asks for pages as live.js does, and counts their bytes."""

import gzip
import re

from django.test import Client

from vexil import catalogue
from vexil.club.games import demos, orders, permissions
from vexil.club.games.storage import load


class OpenPage:
    def __init__(self, address, client=None):
        self.address, self.client, self.parts, self.html = address, client or Client(), {}, ""

    def fetch(self):
        """Returns the size of the answer on the wire."""
        headers = {"Accept-Encoding": "gzip"} | ({"Vexil-Parts": " ".join(self.parts)} if self.html else {})
        response = self.client.get(self.address, headers=headers)
        assert response.status_code == 200
        sent = gzip.decompress(response.content).decode()
        self.html = re.sub(r"<!--=(\d+)-->", lambda gap: [*self.parts.values()][int(gap[1])], sent)
        found = re.findall(r"(?=(<!--\[(.{6})-->.*?<!--]\2-->))", self.html, re.DOTALL)
        self.parts = {name: part for part, name in found}
        return len(response.content)


def city_move(row):
    """The army whose turn it is advances if it can."""
    access = permissions.game_access(row.pk, None)
    campaign = load(access.row).position.state
    seat = campaign.armies[campaign.turn].player
    prompts = {prompt.do: prompt for prompt in access.perspective(seat).prompts()}
    prompt = prompts.get("advance") or prompts["pass"]
    fields = prompt.complete({"sector": prompt.asks[0].picks[0].value} if prompt.do == "advance" else {})
    orders.give(access, orders.OrderRequest(seat, prompt.do, fields, None, None, None))


def weigh_city_demo():
    """By seat: the page's size, and that of its largest update in a round."""
    row = demos.restart(catalogue.ruleset("city-campaign"))
    pages = {seat.name: OpenPage(f"/games/{row.pk}?as={seat.name}") for seat in row.seats.all()}
    pages["spectator"] = OpenPage(f"/games/{row.pk}")
    sizes = {seat: [page.fetch()] for seat, page in pages.items()}
    for _army in range(4):
        city_move(row)
        for seat, page in pages.items():
            sizes[seat].append(page.fetch())
    return {seat: (first, max(updates)) for seat, (first, *updates) in sizes.items()}
