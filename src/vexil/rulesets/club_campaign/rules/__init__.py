"""The interpreter of a club's rules, and the orders that set it going."""
