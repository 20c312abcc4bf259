"""Reads a table or a price list that was copied from a spreadsheet, a web page or a rule book."""
