"""Text that is translated for each reader, and the rule for when two names are the same."""
