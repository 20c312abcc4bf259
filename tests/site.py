"""A real `vexil serve` on loopback, and people who use it in Chromium."""

import multiprocessing
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Error, expect

PASSWORD = "correct horse"
PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1366, "height": 800}
_MAC_BROWSERS = ["Chromium", "Google Chrome"]


def system_chromium():
    """None leaves Playwright to use its own."""
    # The headless shell draws no browser window, and so opens a page in less than half the time.
    names = [os.environ.get("VEXIL_CHROMIUM", ""), "chromium-headless-shell"]
    names += ["chromium", "chromium-browser", "google-chrome"]
    names += [f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _MAC_BROWSERS]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return playwright.chromium.launch(
        executable_path=system_chromium(), args=[*quiet, "--disable-smooth-scrolling"]
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    def __init__(self, folder, *flags, env=None, python=sys.executable):
        self.data = Path(folder) / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._log = Path(folder) / f"server-{self.port}.log"
        self._read_up_to = 0
        self._flags = flags
        self._python = python
        self._env = {key: value for key, value in os.environ.items() if not key.startswith("VEXIL_")} | (
            env or {}
        )
        self.start()

    def start(self):
        self._log.touch()
        self.process = self._launch(
            ["serve", "--port", str(self.port), "--data", str(self.data), *self._flags]
        )
        give_up = time.monotonic() + 120
        while self._is_running() and time.monotonic() < give_up:
            try:
                urllib.request.urlopen(f"{self.url}/healthz", timeout=60).close()
                return
            except OSError:
                time.sleep(0.1)
        self.stop()
        raise AssertionError(f"the server did not start:\n{self.output}")

    def _launch(self, arguments):
        with self._log.open("a") as log:
            command = [self._python, "-m", "vexil", *arguments]
            return subprocess.Popen(command, stdout=log, stderr=log, env=self._env)

    def _is_running(self):
        return self.process.poll() is None

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    @property
    def output(self):
        return self._log.read_text()

    def news(self):
        """What it has written since this was last asked."""
        output = self.output
        news, self._read_up_to = output[self._read_up_to :], len(output)
        return news

    @property
    def owner_link(self):
        return re.search(r"\S+/welcome/\S+", self.output)[0]


class WarmServer(Server):
    """The same command, forked with its code loaded and its tables made. It hashes passwords quickly.

    That spares a test several seconds. A test of how a server starts or stops needs a `Server`.
    """

    def _launch(self, arguments):
        forking = multiprocessing.get_context("forkserver")
        forking.set_forkserver_preload(["tests.preloaded", __name__])
        process = forking.Process(target=_serve_forked, args=(arguments, self._env, self.data, self._log))
        process.start()
        return process

    def _is_running(self):
        return self.process.is_alive()

    def stop(self):
        self.process.terminate()
        self.process.join(30)
        assert not self.process.is_alive()


def _serve_forked(arguments, environment, data, log):
    from tests.preloaded import EMPTY_CLUB
    from vexil.__main__ import main

    if not data.exists():
        shutil.copytree(EMPTY_CLUB, data)
    with log.open("a") as file:
        os.dup2(file.fileno(), sys.stdout.fileno())
        os.dup2(file.fileno(), sys.stderr.fileno())
    sys.stdout.reconfigure(line_buffering=True)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    # Granian starts its worker by this method.
    multiprocessing.set_start_method("fork", force=True)
    main()


def _open(goto, address, **options):
    """An open page follows its game by itself, as when it is published, and may do so at this very moment."""
    for _attempt in range(2):
        try:
            return goto(address, **options)
        except Error as error:
            if not re.search("ERR_ABORTED|interrupted by another navigation", error.message):
                raise
            time.sleep(0.5)
    return goto(address, **options)


class Site:
    """Each person gets a browser of his own. A script error or a blocked resource fails the test."""

    def __init__(self, browser, server):
        self.server = server
        self.url = server.url
        self.errors = []
        self._browser = browser
        self._contexts = []

    def visitor(self, size=LAPTOP, **context):
        browser = self._browser.new_context(
            viewport=size, has_touch=size == PHONE, base_url=self.url, **context
        )
        self._contexts.append(browser)
        page = browser.new_page()
        page.goto = partial(_open, page.goto)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text)
        )
        return page

    def owner(self, name="Marshal", size=LAPTOP, **context):
        return self.join(self.server.owner_link, name, size, **context)

    def join(self, link, name, size=LAPTOP, **context):
        """Follows an invitation with a new account."""
        page = self.visitor(size, **context)
        page.goto(link)
        page.fill("[name=name]", name)
        page.fill("[name=password]", PASSWORD)
        with page.expect_navigation():
            page.click("main form button.primary")
        return page

    def close(self):
        for context in self._contexts:
            context.close()


@contextmanager
def serving(browser, folder, *flags):
    """A site that must end with no traceback on the server and no error in a browser."""
    site = Site(browser, WarmServer(folder, *flags))
    try:
        yield site
    finally:
        site.close()
        site.server.stop()
    assert "Traceback" not in site.server.output
    assert site.errors == []


def pause(page):
    """Lifts the guards against a second tap, as waiting half a second would."""
    page.evaluate(
        """() => {
            for (const shield of document.querySelectorAll(".tap-shield")) shield.remove();
            for (const button of document.querySelectorAll("[data-settling]")) delete button.dataset.settling;
        }"""
    )


def double_tap(control, gap=250):
    """Two taps on one spot of the screen, `gap` milliseconds apart, whatever is there by the second."""
    control.hover()
    box, page = control.bounding_box(), control.page
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    page.wait_for_timeout(gap)
    page.mouse.click(*spot)


def go(page, label):
    """Taps a button that leads to another page."""
    pause(page)
    with page.expect_navigation():
        page.get_by_role("button", name=label).click()


def press(target, label, exact=True):
    """Taps a button in a page or a part of one, and waits until the server's answer is drawn."""
    page = getattr(target, "page", target)
    pause(page)
    with page.expect_response(lambda response: response.request.method == "POST"):
        target.get_by_role("button", name=label, exact=exact).first.click()
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def invitation(page, seat):
    """On the Players page: makes this seat's link, and returns it."""
    line = page.locator(".seat-line", has=page.locator("strong").get_by_text(seat, exact=True)).first
    press(line, "Make a link")
    return line.get_by_label("Invitation link").input_value()


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
