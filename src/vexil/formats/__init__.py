"""What comes in and goes out: game files, logs, and reports as text, HTML and forum markup."""
