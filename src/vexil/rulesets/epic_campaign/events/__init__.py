"""The facts of a campaign. Their names and fields are stored in logs."""

from vexil.kernel import events_in

from . import battle, campaign, lists, marches, preparations

EVENTS = events_in(campaign, marches, preparations, battle, lists)
