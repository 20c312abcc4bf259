# An Epic campaign. Play it with `vexil run FILE`; `vexil rules epic-campaign` lists the rules and options.
ruleset: epic-campaign
title: The crossing
setup:
  # For a campaign under way, add `campaign_turn: 4`, and `invading: Ford` to an army with a battle to fight.
  factions:
    - {name: Empire, player: ana, reinforcement_points: 300}
    - {name: Orks, player: bob}
  territories:
    # A border listed once holds both ways. A fort is a stronghold or a base.
    - {name: Camp, owner: Empire, borders: [Ford]}
    - {name: Ford, owner: Orks, borders: [Hill]}
    - {name: Hill, owner: Orks, fort: stronghold}
  armies:
    # An army with `airborne: true` may start off the map. A mauled formation has `units_left`.
    - name: First Army
      faction: Empire
      territory: Camp
      formations:
        - {name: Infantry, points: 250, units: 13, supreme_commander: true}
        - {name: Tanks, points: 650, units: 10, armoured_vehicles: 10}
        - {name: Titan, points: 650, units: 6, war_engine: true}
    - name: Big Mob
      faction: Orks
      territory: Ford
      formations:
        - {name: Warband, points: 500, units: 24}
        - {name: Gargant, points: 850, units: 12, war_engine: true}
orders:
  - {by: ana, do: invade, territory: Ford, armies: [First Army]}
  # One side reports and the other confirms. The referee's report acts at once.
  - {by: ana, do: start_battle, territory: Ford}
  - {by: bob, do: confirm, territory: Ford}
  - {by: ana, do: casualties, territory: Ford, army: First Army, formation: Tanks, units: 7}
  - {by: referee, do: end_turn, territory: Ford}
  - {by: bob, do: casualties, territory: Ford, army: Big Mob, formation: Warband, units: 11, broken: true}
  - {by: referee, do: end_turn, territory: Ford}
  - {by: referee, do: end_turn, territory: Ford, score: {Empire: 2, Orks: 1}}
  - {by: ana, do: repair, army: First Army, formation: Tanks, units: 3}
  - {by: referee, do: end_campaign_turn}
# Optional: values of the final position, which `vexil run` checks.
expect:
  territories.Ford.owner: Empire
  armies.Big Mob.territory: Hill
  factions.Empire.reinforcement_points: 105
