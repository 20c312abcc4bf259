"""The address that `vexil serve` prints and puts in links."""

from types import SimpleNamespace

import ifaddr
import pytest
from typer.testing import CliRunner

from tests.site import Server, free_port
from vexil.cli import app, serve


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        (["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.20"], "192.168.1.20"),
        (["169.254.3.3", "172.17.0.1", "10.0.0.5"], "10.0.0.5"),
        (["127.0.0.1"], "127.0.0.1"),
    ],
)
def test_the_lan_address_is_one_that_a_phone_can_reach(monkeypatch, addresses, chosen):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=address) for address in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert serve._lan_address() == chosen


def test_the_public_address_starts_the_owners_link_and_a_second_server_on_the_port_is_refused(tmp_path):
    server = Server(tmp_path, "--public-url", "https://vexil.example.org/")
    try:
        assert server.owner_link.startswith("https://vexil.example.org/welcome/")
        second = CliRunner().invoke(app, ["serve", "--port", str(server.port), "--data", str(tmp_path)])
        assert (second.exit_code, "Try another --port" in second.output) == (2, True)
    finally:
        server.stop()


@pytest.mark.parametrize("address", ["vexil.example.org", "ftp://example.org", "https://example.org/vexil"])
def test_a_public_address_that_links_could_not_start_with_is_refused(address, tmp_path):
    flags = ["--port", str(free_port()), "--data", str(tmp_path), "--public-url", address]
    result = CliRunner().invoke(app, ["serve", *flags])
    assert (result.exit_code, address in result.output) == (2, True)
