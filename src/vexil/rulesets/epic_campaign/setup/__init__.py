"""What a game starts from: the models of its setup and options, and their readers."""
