ruleset: epic-campaign
setup:
  battle:
    place: Hill 112
    attacker:
      name: Attacker
      player: Player 1
      formations:
        - {name: Infantry, points: 250, units: 12}
    defender:
      name: Defender
      player: Player 2
      formations:
        - {name: Infantry, points: 250, units: 12}
