"""The clumsy player: plays one game to its end through the pages, and judges what each gesture did."""

from random import Random

from tests.clumsy import finding
from tests.clumsy.choosing import Chooser
from tests.clumsy.faults import Fault, Journal, OutOfReach
from tests.clumsy.filling import fill_in, is_mistyped, mistype, roll_by_hand, write
from tests.clumsy.opening import a_gap, open_game
from vexil.kernel import CLOCK, REFEREE, Point

MOST_FAULTS = 8
MOST_IDLE_STEPS = 30
MOST_STEPS = 1500
# An order can take hundreds of dice. After so many by hand, the player lets Vexil roll.
MOST_ROLLS = 2
# How often each slip is made, where it can be.
SLIPS = {
    "double tap": 0.6,
    "write": 0.6,
    "Enter": 0.3,
    "reload": 0.2,
    "interrupted": 0.3,
    "mistype": 0.15,
    "untouched": 0.2,
    "come back": 0.12,
    "poke": 0.1,
    # A poke at a table on which an order is aimed.
    "aim": 0.25,
}


def play(club, plan, folder):
    """Gives the game's journal, with the faults found."""
    journal = Journal(str(plan), folder)
    club.begin(journal)
    try:
        Player(club, plan, journal).play()
    except Fault as fault:
        journal.report(fault)
    return journal


class Player:
    def __init__(self, club, plan, journal, slips=SLIPS):
        self.rng = Random(str(plan))
        self.journal = journal
        self.slips = slips
        self.shared = plan.one_device
        self.record, self.holders = open_game(club, plan, self.rng)
        self.chooser = Chooser(self.record, self.holders.keys(), plan)

    def slip(self, name):
        return self.rng.random() < self.slips.get(name, 0)

    def play(self):
        """Goes on after a fault, so that one run finds several."""
        heads = []
        while not self.chooser.finished() and len(self.journal.reports) < MOST_FAULTS:
            heads.append(self.record.head)
            self._stand_in_for_latecomers()
            wish = self.chooser.choose()
            if not wish or len(heads) > MOST_STEPS or heads.count(heads[-1]) > MOST_IDLE_STEPS:
                phone = self.holders[wish.seat] if wish else next(iter(self.holders.values()))
                raise Fault("stuck", phone, f"the pages give no way to the end from entry {heads[-1]}")
            try:
                self.step(wish)
            except Fault as fault:
                self.journal.report(fault)
                fault.phone.page.goto("about:blank")
        for phone in dict.fromkeys(self.holders.values()):
            phone.open(self.record.address)

    def _stand_in_for_latecomers(self):
        """Nobody holds a seat that is added in play, so its moves are the referee's."""
        for seat in self.record.seats():
            if seat not in self.holders:
                self.holders[seat] = self.holders[REFEREE]
                self.shared = False

    def step(self, wish):
        phone = self.holders[wish.seat]
        if self.slip("come back"):
            seats = [seat for seat, holder in self.holders.items() if holder is phone]
            finding.check_your_move(phone, self.record, seats)
        self.attempt(wish)

    def attempt(self, wish, interruptible=True):
        phone = self.holders[wish.seat]
        phone.note(f"wants to {wish.prompt.do} {dict(wish.prompt.fixed)} as {wish.seat}")
        try:
            if not finding.go_to_order(phone, self.record, wish, self.shared):
                raise OutOfReach("no page draws it")
            poking = self.slip("aim" if self._aims(wish.seat) else "poke")
            if poking and (pictures := phone.find("() => clumsy.picture()")):
                self.poke(phone, wish, pictures[0])
            else:
                buttons = phone.find("key => clumsy.buttons(key)", wish.prompt.key)
                self.give(phone, wish, self.rng.choice(buttons), interruptible)
        except OutOfReach as hidden:
            phone.note(f"cannot reach it: {hidden}")
            self.chooser.shun(wish)
            phone.page.goto("about:blank")

    def _aims(self, seat):
        return any(isinstance(ask, Point) for prompt in self.record.prompts(seat) for ask in prompt.asks)

    def poke(self, phone, wish, picture):
        """Double-taps anywhere on the map or the table."""
        phone.reach(picture)
        spot = picture.evaluate(
            "(svg, at) => clumsy.spotOn(svg, ...at)", [self.rng.random(), self.rng.random()]
        )
        if spot:
            head, excused = self.record.head, self._aims(wish.seat)
            self.judge(phone, head, excused=excused, one_gesture=phone.tap(spot, a_gap(self.rng)))
            phone.drop_unsent()

    def give(self, phone, wish, button, interruptible):
        """Fills in the button's form, if it has one, and sends it."""
        form = button.evaluate_handle("button => button.form").as_element()
        if not phone.find("form => clumsy.fields(form)", form):
            self.send(phone, wish, button, excused=False)
            return

        identity = button.evaluate("button => clumsy.identity(button)")
        phone.reach(form, wish.names)
        untouched = self.slip("untouched") and button.is_visible()
        complete = fill_in(phone, form, wish, untouched)
        text = write(phone, form, wish, self.rng) if self.slip("write") else None
        if self.slip("mistype"):
            mistype(phone, form, self.rng)
        if text and self.slip("reload"):
            phone.reload()
            phone.expect_text(text, "a reload")
        elif text and interruptible and self.slip("interrupted"):
            self.interrupt(phone, wish, text)

        phone.await_preview()
        # The form may have been drawn again, or have closed.
        now = next((each for each in self.record.prompts(wish.seat) if each.key == wish.prompt.key), None)
        buttons = phone.find("identity => clumsy.buttonOf(identity)", identity)
        if now is None or not buttons:
            return
        excused = wish.prompt.loose or is_mistyped(buttons[0]) or not complete or now != wish.prompt
        head = self.record.head
        if not (self.slip("Enter") and self.enter(phone, buttons[0], excused)):
            self.send(phone, wish, buttons[0], excused)
        if text and not any(text in f"{each.line}{each.private}" for each in self.record.after(head)):
            phone.expect_text(text, "sending its form, and no entry holds it")

    def interrupt(self, phone, wish, text):
        """Somebody else moves while this form is half filled in."""
        other = self.chooser.choose([seat for seat, holder in self.holders.items() if holder is not phone])
        if other:
            self.attempt(other, interruptible=False)
            # Sometimes the form is sent before the news arrives, and may then be stale.
            if self.rng.random() < 0.7:
                finding.catch_up(phone, self.record)
            phone.expect_text(text, f"{other.seat}'s {other.prompt.do}")

    def enter(self, phone, button, excused):
        """Presses Enter in one of the form's lines. Says whether that sent it."""
        lines = phone.find("button => clumsy.lines(button.form)", button)
        if not lines:
            return False
        head, stale = self.record.head, not finding.is_current(phone, self.record)
        phone.enter(self.rng.choice(lines))
        entries = self.judge(phone, head, excused=excused or stale)
        if any(entry.dice for entry in entries):
            raise Fault("Enter", phone, "Enter rolled dice, which cannot be undone")
        return bool(entries) or self._refused(phone)

    def send(self, phone, wish, button, excused):
        """Taps the button, then enters whatever dice it asks for."""
        if button.evaluate("button => !!button.form.querySelector('.question')"):
            button = roll_by_hand(phone, self.rng, tired=False)
        for rolls_left in reversed(range(MOST_ROLLS + 2)):
            entries = self.tap_button(phone, wish, button, excused)
            if entries or not (button := roll_by_hand(phone, self.rng, tired=rolls_left < 2)):
                return

    def tap_button(self, phone, wish, button, excused):
        """Gives the entries made. A tap misses if the page is redrawn just before it, and is made again."""
        gap = a_gap(self.rng) if self.slip("double tap") else None
        identity, counts, in_form = button.evaluate(
            "button => [clumsy.identity(button), 'counter' in button.dataset, button.form.matches('.order')]"
        )
        for _attempt in range(3):
            try:
                spot = phone.reach(button, wish.names)
            except OutOfReach:
                if not (again := phone.find("identity => clumsy.buttonOf(identity)", identity)):
                    raise
                spot = phone.reach(button := again[0], wish.names)
            if spot["disabled"]:
                raise OutOfReach("its button is disabled")
            head, stale = self.record.head, not finding.is_current(phone, self.record)
            one_gesture = phone.tap(spot, gap)
            if counts and gap and phone.statuses and not stale:
                return self.count(phone, identity, head)
            entries = self.judge(phone, head, excused=excused or stale, one_gesture=one_gesture)
            # The browser itself holds back a form with a required field left blank.
            if entries or phone.statuses or stale or (in_form and excused):
                return entries
        raise Fault("refused", phone, "the tap did nothing")

    def count(self, phone, identity, head):
        """Both taps on a counter count, unless the first took it to its limit."""
        if not phone.until(lambda: self.record.head >= head + 2, 3):
            phone.settle()
            if self.record.head < head + 2 and phone.see(
                "identity => clumsy.stillCounts(identity)", identity
            ):
                raise Fault(
                    "tap lost", phone, f"two taps on a counter made {self.record.head - head} entries"
                )
        phone.settle()
        if self._refused(phone) or self.record.head > head + 2:
            raise Fault("refused", phone, f"two taps on a counter: {phone.statuses} {phone.complaint()}")
        return self.record.after(head)

    @staticmethod
    def _refused(phone):
        return any(status >= 400 for status in phone.statuses)

    def judge(self, phone, head, *, excused, one_gesture=True):
        """Gives the entries that the latest gesture made.

        A refusal is `excused` by a value typed badly or left out, a loose prompt, or a page that was behind.
        """
        entries = [entry for each in self.record.after(head) if (entry := each.read()).by != CLOCK]
        if not one_gesture:
            phone.note("(the machine delayed the second tap, so it may count)")
            return entries
        if len(entries) > 1:
            raise Fault("counted twice", phone, f"one gesture made {[entry.do for entry in entries]}")
        if self._refused(phone):
            complaint = phone.complaint()
            phone.note(f"is refused: {complaint}")
            if entries or not excused or max(phone.statuses) >= 500:
                raise Fault("refused", phone, f"{phone.statuses}: {complaint}")
            if not complaint:
                raise Fault("refused", phone, "and the page does not say why")
        return entries
