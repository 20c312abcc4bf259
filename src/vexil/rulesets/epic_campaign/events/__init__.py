"""The facts of a campaign. Their names and fields are stored in logs."""

from vexil.kernel import events_in

from . import amendments, battles, lifecycle, lists, marches, preparations

EVENTS = events_in(lifecycle, marches, preparations, battles, lists, amendments)
