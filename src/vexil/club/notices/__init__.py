"""Tells people what they must know, where they are. docs/notices.md is the guide."""
