"""The JSON API: all that a seat can do, with a personal token."""

from . import games, kept, odds
from .base import api

__all__ = ["api", "games", "kept", "odds"]
