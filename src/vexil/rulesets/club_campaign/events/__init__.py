"""The facts of a campaign. Their names and fields are stored in logs, and applying one runs no formula."""

from vexil.kernel import events_in

from . import acts, battles, calendar, changes, clashes, force_names, games, referee, sight

EVENTS = events_in(calendar, changes, acts, battles, clashes, force_names, games, referee, sight)
