"""The facts of a skirmish. Their names and fields are stored in logs."""

from vexil.kernel import events_in

from . import deeds, lifecycle, water

EVENTS = events_in(lifecycle, deeds, water)
