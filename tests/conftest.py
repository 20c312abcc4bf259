import gc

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


# Playwright keeps an event loop running, and Django refuses to query beside one: so not for the session.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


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
