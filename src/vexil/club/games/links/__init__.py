"""A campaign, and the games in which its battles are fought."""
