import gc
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.databases import KINDS, Databases
from tests.kernel.woods import WOODS
from tests.site import launch, serving
from vexil import catalogue

expect.set_options(timeout=30_000)


def pytest_collection_finish():
    """The tests and their modules stay to the end, and each full collection would go through them all."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _static_files_listed_once():
    """A server lists them as it starts. So would each of the thousands of clients that tests make."""
    from vexil.web.static_files import StaticFiles

    listed = StaticFiles(lambda request: None).files
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StaticFiles, "add_files_from_finders", lambda self: self.files.update(listed))
        yield


_browsing = ExitStack()
_NEXT_TEST_BROWSES = pytest.StashKey()


@cache
def _chromium():
    _browsing.callback(_chromium.cache_clear)
    return _browsing.enter_context(launch(_browsing.enter_context(sync_playwright())))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item, nextitem):
    item.session.stash[_NEXT_TEST_BROWSES] = nextitem is not None and "browser" in nextitem.fixturenames


@pytest.fixture(scope="module")
def browser(request):
    """It stays open for the next module only if that needs it: Django refuses to query beside Playwright."""
    yield _chromium()
    if not request.session.stash.get(_NEXT_TEST_BROWSES, False):
        _browsing.close()


@pytest.fixture
def site(browser, tmp_path):
    with serving(browser, tmp_path) as site:
        yield site


@pytest.fixture
def demo_site(browser, tmp_path):
    with serving(browser, tmp_path, "--demo") as site:
        yield site


@pytest.fixture(scope="session")
def _databases(tmp_path_factory):
    databases = Databases(tmp_path_factory.mktemp("databases"))
    yield databases
    databases.close()


@pytest.fixture
def databases(_databases, django_db_blocker, settings):
    """For a test that needs several. A restore changes the secret key, which is put back afterwards."""
    settings.SECRET_KEY = settings.SECRET_KEY
    with django_db_blocker.unblock():
        yield _databases
    _databases.clear()


@pytest.fixture(params=KINDS)
def database(request, databases):
    """Runs the test twice, with real transactions: on SQLite and on PostgreSQL."""
    with databases.new(request.param) as database:
        yield database


@pytest.fixture
def woods_installed(monkeypatch):
    """The toy rule set with hidden state, as if it were installed."""
    ruleset, installed = catalogue.ruleset, catalogue.installed
    monkeypatch.setattr(catalogue, "ruleset", lambda name: WOODS if name == WOODS.id else ruleset(name))
    monkeypatch.setattr(catalogue, "installed", lambda name: name == WOODS.id or installed(name))
