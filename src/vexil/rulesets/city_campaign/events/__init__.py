"""The facts of a campaign. Their names and fields are stored in logs."""

from vexil.kernel import events_in

from . import battles, ground, lifecycle, lists, units

EVENTS = events_in(lifecycle, ground, battles, units, lists)
