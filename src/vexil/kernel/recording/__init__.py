"""What is stored of a game: the log, its events and dice, and how a log is checked."""
