"""Pages and the JSON API: thin, over `club`."""
