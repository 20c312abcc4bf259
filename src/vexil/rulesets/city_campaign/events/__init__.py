"""The facts of a campaign. Their names and fields are stored in logs."""

from vexil.kernel import events_in

from . import battles, course, ground, lists, units

EVENTS = events_in(course, ground, battles, units, lists)
