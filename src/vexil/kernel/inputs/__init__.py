"""What users type, how it is asked for and checked, and how it is refused."""
