"""Vexil, a referee for wargame campaigns and play-by-post battles."""
