"""What is shown of a campaign: its view, its posts and its rules."""
