"""What users read: the view, the board, posts and the rule book. No other folder imports it."""
