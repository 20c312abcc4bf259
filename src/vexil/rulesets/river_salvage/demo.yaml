ruleset: river-salvage
title: The wreck at Alder Ford
options: {collisions: true}
setup:
  mode: screen
  say: The storm has torn a barge from its moorings, and its alchemical stones are heading for the sea.
  players:
    - name: Ana
      bank: south
      models:
        - {name: Otter, life: 4, action_points: 3, agility: 2}
        - {name: Vole, life: 3, action_points: 3, agility: 3, size: 1, base: 2.5}
        - {name: Ox, life: 6, action_points: 2, agility: 0, size: 3, base: 5}
    - name: Bruno
      bank: north
      models:
        - {name: Heron, life: 4, action_points: 3, agility: 1}
        - {name: Wren, life: 2, action_points: 4, agility: 3, size: 1, base: 2.5}
        - {name: Boar, life: 5, action_points: 2, agility: 1, size: 3, base: 4}
orders:
  # The dice are given, since the moves depend on where the bridge and the cargo are.
  - {by: Ana, do: place_bridge, dice: [4, 4]}
  - {by: Ana, do: deploy, model: Otter, to: [36, 6]}
  - {by: Ana, do: deploy, model: Vole, to: [48, 6]}
  - {by: Ana, do: deploy, model: Ox, to: [68, 5]}
  - {by: Bruno, do: deploy, model: Heron, to: [34, 114]}
  - {by: Bruno, do: deploy, model: Wren, to: [46, 114]}
  - {by: Bruno, do: deploy, model: Boar, to: [72, 115]}
  - {by: Ana, do: move, model: Otter, to: [38, 34], pace: run, cost: 3}
  - {by: Bruno, do: move, model: Heron, to: [35, 86], pace: run, cost: 3}
  - {by: Ana, do: move, model: Vole, to: [47, 35], pace: run, cost: 3}
  - {by: Bruno, do: move, model: Wren, to: [44, 82], pace: run, cost: 4}
  - {by: Ana, do: move, model: Ox, to: [69, 25], pace: run, cost: 2}
  - {by: Bruno, do: move, model: Boar, to: [71, 95], pace: run, cost: 2}
  - {by: Ana, do: end_turn, dice: [3]}
  - {by: Ana, do: move, model: Otter, to: [40, 54], pace: run, cost: 2}
  - {by: Bruno, do: move, model: Heron, to: [36, 66], pace: run, cost: 2}
  - {by: Ana, do: move, model: Vole, to: [48, 53], pace: run, cost: 2}
  - {by: Bruno, do: move, model: Wren, to: [45, 66], pace: run, cost: 2}
  - {by: Ana, do: move, model: Ox, to: [70, 45], pace: run, cost: 2}
  - {by: Bruno, do: move, model: Boar, to: [70, 75], pace: run, cost: 2}
  - {by: Bruno, do: end_turn, dice: [4]}
  - {by: Bruno, do: move, model: Wren, to: [43, 62.8], cost: 1}
  - {by: Bruno, do: salvage, model: Wren, say: "Dry feet and a full crate."}
  - {by: Bruno, do: move, model: Wren, to: [45, 72], cost: 1}
  - {by: Bruno, do: drop, model: Wren}
  - {by: Bruno, do: move, model: Wren, to: [51, 67], cost: 1}
  - {by: Ana, do: move, model: Otter, to: [41, 58.5], cost: 1}
  - {by: Ana, do: salvage, model: Otter, say: "It is only knee deep."}
  - {by: Ana, do: end_activation, model: Otter, dice: [1, 3, 2, 4]}
  - {by: Bruno, do: move, model: Heron, to: [39.5, 61], cost: 1}
  - {by: Ana, do: move, model: Ox, to: [70, 58], cost: 2}
