"""K16 to K19: who sees what, and the campaign as one seat knows it."""
