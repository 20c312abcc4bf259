ruleset: river-salvage
setup:
  mode: screen
  players:
    - name: Blue
      bank: north
      models:
        - {name: Heron, life: 4, action_points: 3, agility: 1}
        - {name: Wren, life: 3, action_points: 3, agility: 3, size: 1}
        - {name: Boar, life: 6, action_points: 2, agility: 0, size: 3, base: 5}
    - name: Red
      bank: south
      models:
        - {name: Otter, life: 4, action_points: 3, agility: 1}
        - {name: Vole, life: 3, action_points: 3, agility: 3, size: 1}
        - {name: Ox, life: 6, action_points: 2, agility: 0, size: 3, base: 5}
