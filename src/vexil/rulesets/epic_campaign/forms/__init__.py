"""What users fill in: the prompts of the orders open to them, and the forms of a setup."""
