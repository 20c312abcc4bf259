"""Running a club's server: backups, transfers of games, and the work that no request starts."""
