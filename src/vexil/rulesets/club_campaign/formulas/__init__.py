"""K3 and K4: the language of formulas. It knows nothing of a campaign's rules or state.

`parser` makes a `tree`, `inference` gives that a type, and `evaluation` works it out. A "thing" is a value
with attributes, such as a force, a unit or a place.
"""
