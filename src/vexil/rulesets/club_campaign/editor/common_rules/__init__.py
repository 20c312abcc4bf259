"""The rules that many clubs have, each added to a campaign's by one click."""
