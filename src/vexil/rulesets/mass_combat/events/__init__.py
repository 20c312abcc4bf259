"""The facts of a battle. Their names and fields are stored in logs."""

from vexil.kernel import events_in

from . import characters, chronicle, combat, corrections, lifecycle

EVENTS = events_in(lifecycle, corrections, combat, characters, chronicle)
