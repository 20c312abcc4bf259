"""What a club writes: its campaign rules and its opening position, and the check of those rules."""
