ruleset: epic-campaign
title: The war for Harrow
setup:
  factions:
    - {name: Imperium, player: Player 1, reinforcement_points: 600}
    - {name: Orks, player: Player 2, reinforcement_points: 600}
    - {name: Eldar, player: Player 3, reinforcement_points: 600}
  territories: harrow/territories.yaml
  armies: harrow/armies.yaml
