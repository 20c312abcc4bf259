"""The editor in which an organiser writes a campaign's rules in forms. `page` says how it works."""
