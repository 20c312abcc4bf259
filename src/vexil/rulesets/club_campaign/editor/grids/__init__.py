"""Tables, price lists and kinds as grids."""
