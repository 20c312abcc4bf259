"""The most trivial game there is, so that what is measured is Vexil and not a rule set."""

from collections.abc import Iterator
from dataclasses import dataclass

from vexil.kernel import Desk, Event, Line, Options, Order, Prompt, Report, RuleSet, Setup, Status, _


@dataclass
class Counter:
    count: int = 0


class Counted(Event):
    event = "counted"
    count: int

    def apply(self, counter: Counter) -> None:
        counter.count = self.count

    def report(self) -> Report:
        yield Line(_("The count is {count}.", count=self.count))


class Increment(Order):
    do = rule = "increment"
    summary = _("Adds one.")

    def decide(self, desk: Desk[Counter, Options]) -> Iterator[Event]:
        desk.require("ana")
        yield Counted(count=desk.state.count + 1)


RULESET = RuleSet(
    id="counter",
    name=_("Counter"),
    summary=_("Counts."),
    package="benchmarks",
    rules=[],
    setup=Setup,
    state=Counter,
    orders=[Increment],
    events=[Counted],
    open=lambda setup, desk: (),
    seats=lambda counter: ["ana"],
    status=lambda scene: Status("Counting"),
    view=lambda scene: {"count": scene.state.count},
    prompts=lambda scene: [Prompt("increment", _("Add one"), awaited=True)],
)
