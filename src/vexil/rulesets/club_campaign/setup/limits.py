"""How large a club's rules and its campaign may be. docs/limits.md says what happens past each."""

LONGEST_RULES = 500_000
MOST_VALUES = 100
MOST_PHASES = 100
MOST_QUESTIONS = 30
MOST_ROWS = 1000
DEEPEST_STEPS = 12
# Steps and formulas checked, where a table, routine or action counts again for each other set of names.
MOST_CHECKS = 50_000
LONGEST_PHASE_DAYS = 3660

MOST_FORCES = 200
MOST_PLACES = 2000
# Lost units count too.
MOST_UNITS = 10_000
MOST_TEXTS = 1000
# The most battles that may wait, and likewise offers and tasks.
MOST_WAITING = 2000
# The acts that one force may seal in a phase.
MOST_SEALED = 500

# K7, and what else one order may do.
MOST_STEPS = 100_000
DEEPEST_CALLS = 20
DEEPEST_RUN = 120
MOST_EVENTS = 150_000
MOST_DICE_AN_ORDER = 100_000
# The rounds, of those that one order ends, whose standings are kept.
MOST_ROUNDS_NOTED = 1000
# Work is counted in the items of lists gone through.
MOST_WORK_A_FORMULA = 3_000_000
MOST_WORK_AN_ORDER = 30_000_000
