"""The JSON API: all that a seat can do, with a personal token."""

from . import games, odds, shelves_and_ledger
from .base import api

__all__ = ["api", "games", "odds", "shelves_and_ledger"]
