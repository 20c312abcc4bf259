"""How an order becomes an entry of the log, and how the log becomes a position."""
