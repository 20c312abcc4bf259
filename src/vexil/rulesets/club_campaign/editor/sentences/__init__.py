"""Reads a formula that is typed in the words in which the editor reads formulas back."""
