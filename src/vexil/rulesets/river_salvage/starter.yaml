# A river salvage. Play it with `vexil run FILE`; `vexil rules river-salvage` lists the rules and options.
ruleset: river-salvage
title: Cargo adrift
options:
  collisions: false
setup:
  # At a `table`, a place is north, south, river or bridge.
  # On the `screen`, it is [x, y], in cm from the west and south edges.
  mode: table
  players:
    # One player a bank. A model may also have a `size` (2) and a `base` (3 cm across).
    - name: ana
      bank: south
      models:
        - {name: Otter, life: 4, action_points: 3, agility: 2}
    - name: bob
      bank: north
      models:
        - {name: Heron, life: 4, action_points: 3, agility: 1}
orders:
  # Vexil rolls. To use your own dice, add `dice: [3, 4]`.
  - {by: ana, do: place_bridge}
  - {by: ana, do: deploy, model: Otter, to: south}
  - {by: bob, do: deploy, model: Heron, to: north}
  - {by: bob, do: end_turn}
  - {by: ana, do: move, model: Otter, to: river, cost: 2}
  - {by: ana, do: salvage, model: Otter}
  # Without `resisted`, Vexil tests the current. If the model is swept, `swept` must come next.
  - {by: ana, do: end_activation, model: Otter, resisted: true}
  - {by: bob, do: move, model: Heron, to: bridge, pace: run, cost: 3}
  - {by: bob, do: end_turn}
# Optional: values of the final position, which `vexil run` checks.
expect:
  turn: 3
  score.ana: 2
