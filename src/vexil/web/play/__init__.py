"""The parts of a game's page: the orders that it offers, and why one has closed."""
