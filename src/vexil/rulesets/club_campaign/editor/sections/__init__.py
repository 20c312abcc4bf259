"""The sections of the editor, in the order in which clubs write rules."""
