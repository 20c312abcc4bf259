"""One person's phone: real taps and keys, and the checks that hold for every page."""

import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.clumsy.faults import Fault, OutOfReach
from tests.site import PHONE, pause

QUICKEST_MS, SLOWEST_MS = 150, 500
PREVIEW_MS = 350
PATIENCE_SECONDS = 40


class Phone:
    def __init__(self, site, name, patient):
        """A `patient` person waits for the guards against a second tap to lift. A short run lifts them."""
        self.patient = patient
        self.name = name
        self.site = site
        self.journal = None
        self.page = site.visitor(PHONE, reduced_motion="reduce")
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.add_init_script(path=Path(__file__).with_name("page.js"))
        # The statuses of the answers to what the latest gesture posted.
        self.statuses = []
        self._pending = set()
        self.page.on("request", self._asked)
        self.page.on("response", self._answered)
        self.page.on("requestfinished", lambda request: self._pending.discard(request))
        self.page.on("requestfailed", lambda request: self._pending.discard(request))

    def _asked(self, request):
        # The odds and news of others' moves are fetched on the side, and nobody waits for them.
        if not any(aside in urlsplit(request.url).path for aside in ("/odds", "/watch/")):
            self._pending.add(request)

    def _answered(self, response):
        if response.request.method == "POST" and response.request in self._pending:
            self.statuses.append(response.status)

    def note(self, gesture):
        self.journal.note(self, gesture)

    def see(self, script, *values):
        """Evaluates a script that changes nothing, again if the page is replaced meanwhile."""
        for _attempt in range(5):
            with suppress(Error):
                return self.page.evaluate(script, *values)
            self.page.wait_for_load_state()
        return self.page.evaluate(script, *values)

    def find(self, script, *values):
        """The elements that a script gives, alone or in a list."""
        found = self.page.evaluate_handle(f"async (value) => [await ({script})(value)].flat()", *values)
        return [element for each in found.get_properties().values() if (element := each.as_element())]

    def until(self, condition, seconds=PATIENCE_SECONDS):
        give_up = time.monotonic() + seconds
        while not (met := condition()) and time.monotonic() < give_up:
            self.page.wait_for_timeout(25)
        return met

    def settle(self):
        """Waits until every answer is drawn, then checks the page."""

        def idle():
            state = not self._pending and self.see("clumsy.state()")
            return state and not state["busy"] and not self._pending and state

        self.page.wait_for_timeout(20)
        if not (state := self.until(idle)):
            waiting, self._pending = [request.url for request in self._pending], set()
            raise Fault("stuck", self, f"the page stays busy, waiting for {waiting}")
        if errors := self.site.errors[:]:
            self.site.errors.clear()
            raise Fault("script error", self, "; ".join(errors))
        if "Traceback" in (logged := self.site.server.news()):
            raise Fault("traceback", self, logged[-1500:])
        if state["overflows"]:
            raise Fault("overflow", self, f"{self.page.url} is wider than the phone")

    def await_preview(self):
        """Some forms are drawn again shortly after each change, which moves their buttons."""
        if self.see("!!document.querySelector('form[data-dirty]:is([data-refresh], :has([data-refresh]))')"):
            self.page.wait_for_timeout(PREVIEW_MS)
            self.settle()

    def open(self, address):
        self.note(f"opens {address}")
        self._pending.clear()
        self.page.goto(address)
        self._forget_the_last_page()

    def reload(self):
        self.note("reloads")
        self.page.reload()
        self._forget_the_last_page()

    def drop_unsent(self):
        """Cancels a move that is aimed and not made: the page rightly holds back the end of a turn for it."""
        if self.see("!!document.querySelector('form[data-dirty]')"):
            self.see("[...document.querySelectorAll('form[data-dirty]')].forEach((form) => form.reset())")
            self.reload()

    def _forget_the_last_page(self):
        # A request that a page leaves behind never ends.
        self._pending.clear()
        self.settle()

    def look(self):
        """The pause between one gesture and the next."""
        if not self.patient:
            pause(self.page)
        elif not self.until(lambda: not self.see("clumsy.guarded()"), 10):
            raise Fault("stuck", self, "a guard against a second tap never lifts")

    def reach(self, element, names=()):
        """Opens whatever hides an element, and gives the spot at which to tap it."""
        for attempt in range(8):
            self.look()
            spot = element.evaluate("element => clumsy.aim(element)")
            if isinstance(spot, dict):
                return spot
            if spot == "gone":
                break
            if spot == "covered":
                helpers = self.find("() => clumsy.closers()")
            else:
                helpers = self.find("([element, names]) => clumsy.openers(element, names)", [element, names])
            if not helpers:
                break
            self._touch(helpers[attempt // 2 % len(helpers)])
        raise OutOfReach(element.evaluate("element => element.name || clumsy.words(element)"))

    def _touch(self, element):
        """Taps something that only opens or closes, first closing what covers it."""
        spot = element.evaluate("element => clumsy.aim(element)")
        for closer in self.find("() => clumsy.closers()")[:1] if spot == "covered" else ():
            spot = closer.evaluate("element => clumsy.aim(element)")
        if isinstance(spot, dict):
            self.tap(spot)

    def tap(self, spot, gap_ms=None):
        """One tap, or two at the same point of the screen. Says whether it was one gesture.

        On a busy machine the second tap may come so late that it is a gesture of its own.
        """
        self.note(f"taps “{spot['label']}”" + (f" twice, {gap_ms} ms apart" if gap_ms else ""))
        self.statuses.clear()
        if gap_ms:
            self.see("clumsy.forgetTaps()")
        second_at = time.monotonic() + (gap_ms or 0) / 1000
        self.page.touchscreen.tap(spot["x"], spot["y"])
        if gap_ms:
            self.page.wait_for_timeout(max(second_at - time.monotonic(), 0) * 1000)
            # A click, since Chromium never answers a touch that arrives as one page gives way to the next.
            self.page.mouse.click(spot["x"], spot["y"])
        self.settle()
        return not gap_ms or self.see("clumsy.tapGap()") <= SLOWEST_MS + 30

    def press(self, element, gap_ms=None, names=()):
        return self.tap(self.reach(element, names), gap_ms)

    def type(self, field, text, names=()):
        self.reach(field, names)
        self.note(f"types “{text}” in {field.get_attribute('name')}")
        field.fill(text)

    def tick(self, box, checked, names=()):
        for _attempt in range(3):
            if box.is_checked() == checked:
                return
            self.tap(self.reach(box, names))
        if box.is_checked() != checked:
            raise OutOfReach(box.get_attribute("name"))

    def enter(self, field):
        self.note(f"presses Enter in {field.get_attribute('name')}")
        self.statuses.clear()
        field.press("Enter")
        self.settle()

    def expect_text(self, text, after):
        if not self.until(lambda: self.see("text => clumsy.holds(text)", text), 3):
            raise Fault("text lost", self, f"“{text}” is gone after {after}")

    def complaint(self):
        return self.see("clumsy.complaint()")
