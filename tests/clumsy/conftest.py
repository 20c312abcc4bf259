import pytest

from tests.clumsy.opening import Club
from tests.site import Site, WarmServer


@pytest.fixture(scope="module")
def club(browser, tmp_path_factory):
    site = Site(browser, WarmServer(tmp_path_factory.mktemp("club")))
    yield Club(site)
    site.close()
    site.server.stop()
