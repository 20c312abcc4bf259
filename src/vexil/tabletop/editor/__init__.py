"""A map while it is being made in the map editor."""
