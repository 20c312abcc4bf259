"""“Try this”: runs one part of the rules on a sample campaign, through the interpreter that games use."""
