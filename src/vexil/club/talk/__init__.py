"""What a game's people say and arrange outside its log: comments, background text, battles' dates."""
