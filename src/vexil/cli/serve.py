"""`vexil serve`."""

from __future__ import annotations

import os
import socket
from typing import Annotated
from urllib.parse import urlsplit

import typer

from vexil.kernel import _

from .console import complain, operator, stop, tell
from .data import DEFAULT_DATA, DataOption, open_club, using

_EVERYWHERE = ("0.0.0.0", "::")


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    data: DataOption = DEFAULT_DATA,
    demo: Annotated[
        bool, typer.Option("--demo", help="Add a demo game of each rule set, open to all.")
    ] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Serve the local network, and print a QR code.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="VEXIL_PUBLIC_URL", help="The address used in every link."),
    ] = None,
    no_worker: Annotated[
        bool,
        typer.Option(
            "--no-worker", envvar="VEXIL_NO_WORKER", help="Leave the clock and the outbox to `vexil worker`."
        ),
    ] = False,
    new_key: Annotated[
        bool,
        typer.Option(
            "--new-key", help="Make this server's secret key the club's. Everybody must sign in again."
        ),
    ] = False,
) -> None:
    """Run the web app, with the clock that resolves what is due and the outbox that sends notices."""
    host = _EVERYWHERE[0] if lan else host
    _check_port(host, port)
    if public_url:
        os.environ["VEXIL_PUBLIC_URL"] = address = checked_url(public_url)
    else:
        name = _lan_address() if host in _EVERYWHERE else host
        address = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
    os.environ["VEXIL_ADDRESS"] = address
    os.environ["VEXIL_DEMO"] = "1" if demo else ""
    os.environ["VEXIL_NO_WORKER"] = "1" if no_worker else ""
    open_club(data, new_key=new_key)

    from vexil.club import database
    from vexil.club.games import demos
    from vexil.club.notices import services
    from vexil.club.operations import presence
    from vexil.club.people import accounts
    from vexil.web import server

    with using(data):
        presence.check()
        token = accounts.owner_token()
        try:
            services.note_site(address)
            if demo:
                demos.install()
        except database.FAILURES as error:
            # Games can still be read, and each order is refused whole until the disk takes it.
            text = _(
                "Nothing can be stored ({cause}). Until that is fixed, games can only be read.",
                cause=str(error).partition("\n")[0],
            )
            complain(operator(), text)
    tell(_("Vexil is at {url}", url=address))
    if token:
        tell(_("Make the owner's account, once, at {url}", url=f"{address}/welcome/{token}"))
    if lan:
        import segno

        segno.make(address, micro=False).terminal(compact=True)
    server.run(host, port)


def _check_port(host: str, port: int) -> None:
    """Ends the command if the port is taken.

    The server shares its port, so it would not notice another Vexil.
    """
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        text = _(
            "Cannot listen on {address}: {cause}. Try another --port.",
            address=f"{host}:{port}",
            cause=error.strerror,
        )
        stop(operator(), text)


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
            and not parts.path.strip("/")
        )
    except ValueError:
        usable = False
    if not usable:
        stop(
            operator(),
            _("--public-url must be like https://vexil.example.org, with no path, not “{url}”.", url=url),
        )
    return f"{parts.scheme}://{parts.netloc}"


def _lan_address() -> str:
    """This machine's address on its network, a home or club network's first."""
    import ifaddr

    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    reachable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    # Containers and VPNs take 172.x and 10.x, and a phone can reach neither.
    return min(
        reachable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")), default="127.0.0.1"
    )
