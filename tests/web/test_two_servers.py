"""A page that waits on one server hears of a move made on another, and does not hold its own up."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait

import httpx

from tests.club import form_for
from tests.site import WarmServer
from vexil.web.server import MOST_HANDLED


def test_waiting_pages_hear_of_a_move_elsewhere_and_keep_no_request_out(tmp_path):
    servers = [WarmServer(tmp_path, "--demo")]
    try:
        servers.append(WarmServer(tmp_path, "--demo"))
        here, there = (httpx.Client(base_url=each.url, timeout=60, trust_env=False) for each in servers)
        with sqlite3.connect(servers[0].data / "vexil.sqlite3") as database:
            ((game,),) = database.execute("SELECT id FROM club_storedgame WHERE ruleset_id = 'city-campaign'")
        address = f"/games/{game}?as=ana"
        passing = form_for(there.get(address), "pass")
        watch = re.search(r'data-watch="(.*?)"', here.get(address).text)[1]
        with ThreadPoolExecutor(MOST_HANDLED + 6) as threads:
            waiting = [threads.submit(here.get, f"{watch}?wait") for _page in range(MOST_HANDLED + 6)]
            assert here.get(watch).status_code == 204
            assert here.get("/healthz").status_code == 200
            assert not wait(waiting, timeout=0).done
            assert there.post(address, data=passing).status_code == 303
            assert {each.result().status_code for each in waiting} == {205}

            watch = re.search(r'data-watch="(.*?)"', here.get(address).text)[1]
            last = threads.submit(here.get, f"{watch}?wait")
            assert here.get(watch).status_code == 204
            servers[0].stop()
            # A server that had to be killed would have cut it off.
            assert last.result().status_code == 205
    finally:
        for server in servers:
            server.stop()
