"""Forms made from prompts and models: reading them, checking them, filling them from files."""
