"""Stored games: who may see them, who sits where, and the orders given to them."""
