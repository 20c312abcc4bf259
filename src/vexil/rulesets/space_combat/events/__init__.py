"""The facts of a battle. Their names and fields are stored in logs."""

from vexil.kernel import events_in

from . import combat, lifecycle

EVENTS = events_in(lifecycle, combat)
