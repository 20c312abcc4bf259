"""Notices about games, by mail, push and chat services, and feeds. docs/notices.md is the guide."""
