"""The orders open to a seat, as prompts with the club's own questions."""
