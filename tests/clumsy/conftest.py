import pytest

from tests.clumsy.opening import Club
from tests.site import Server, Site


@pytest.fixture(scope="module")
def club(browser, tmp_path_factory):
    site = Site(browser, Server(tmp_path_factory.mktemp("club")))
    yield Club(site)
    site.close()
    site.server.stop()
