"""A club's rules in sentences and tables, for players who do not know the format."""
