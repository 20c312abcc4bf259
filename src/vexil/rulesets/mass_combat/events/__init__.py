"""The facts of a battle. Their names and fields are stored in logs."""

from vexil.kernel import events_in

from . import characters, chronicle, combat, corrections, course

EVENTS = events_in(course, corrections, combat, characters, chronicle)
