# A chariot race. Leave `dice` out and Vexil rolls.
ruleset: dice-race
setup: {drivers: [Ana, Bruno]}
orders:
  - {by: Ana, do: drive, whip: true, dice: [5, 3], expect: {lengths.Ana: 8}}
