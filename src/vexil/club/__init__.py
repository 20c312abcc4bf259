"""People, seats and stored games, and the services on them. The only code that writes."""
