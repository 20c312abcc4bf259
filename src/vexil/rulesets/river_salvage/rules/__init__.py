"""The orders and what follows from them. Each file cites the ids of its rules."""
