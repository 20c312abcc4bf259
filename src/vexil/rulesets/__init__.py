"""The built-in rule sets. Each is found by its entry point, and none imports another."""
