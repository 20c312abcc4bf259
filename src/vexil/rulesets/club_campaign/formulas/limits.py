"""How large a formula and its results may be. docs/limits.md says what happens past each."""

LONGEST_FORMULA = 4000
DEEPEST_FORMULA = 60
# Of a formula together with the worked-out values that it uses, which Python's own stack must hold.
DEEPEST_CHAIN = 160
LARGEST_NUMBER = 1_000_000_000
MOST_DECIMALS = 6
# The largest numerator or denominator of an intermediate result.
LARGEST_RESULT = 10**30
LONGEST_TEXT = 2000
LONGEST_LIST = 100_000
MOST_DICE = 1000
MOST_SIDES = 1_000_000
