"""The facts of a skirmish. Their names and fields are stored in logs."""

from vexil.kernel import events_in

from . import course, deeds, water

EVENTS = events_in(course, deeds, water)
