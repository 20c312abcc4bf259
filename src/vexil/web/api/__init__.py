"""The JSON API: all that a seat can do, with a personal token."""

from . import army_lists, battles, games, odds, shelves_and_ledger
from .base import api

__all__ = ["api", "army_lists", "battles", "games", "odds", "shelves_and_ledger"]
