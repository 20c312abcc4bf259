"""`vexil worker`."""

from __future__ import annotations

import signal
import threading
from typing import Annotated

import typer

from vexil.kernel import _

from .console import operator, stop, tell
from .data import DEFAULT_DATA, DataOption, open_club, require_club, using
from .serve import checked_url


def worker(
    data: DataOption = DEFAULT_DATA,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="VEXIL_PUBLIC_URL",
            help="The address used in every link. By default, the server's.",
        ),
    ] = None,
) -> None:
    """Run the clock and the outbox apart from the web app. Several may run at once."""
    address = public_url and checked_url(public_url)
    with using(data):
        require_club(data)
    open_club(data)

    from django.conf import settings

    from vexil.club import steady_time
    from vexil.club.heavy.pool import pool
    from vexil.club.notices.models import Services
    from vexil.club.operations import presence
    from vexil.club.operations import worker as jobs

    settings.VEXIL_ADDRESS = address or Services.current().site
    if not settings.VEXIL_ADDRESS:
        stop(operator(), _("No server has run on this data yet. Check --data, or give --public-url."))
    pool.isolated = True
    steady_time.clock.watch()
    presence.announce()
    stopping = threading.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_signal: stopping.set())
    threads = jobs.start(stopping)
    tell(_("The worker keeps the clock and sends the notices of {url}", url=settings.VEXIL_ADDRESS))
    # A delivery under way is finished, or the next worker would send it again.
    for thread in threads:
        thread.join()
