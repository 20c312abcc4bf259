ruleset: epic-campaign
title: The war for Harrow
setup:
  say: Three hosts have landed on Harrow, and the rains are six weeks off.
  factions:
    - {name: Imperium, player: Ana, reinforcement_points: 600}
    - {name: Orks, player: Bruno, reinforcement_points: 600}
    - {name: Eldar, player: Chiara, reinforcement_points: 600}
  territories:
    - {name: Port Vigil, owner: Imperium, fort: base, defences: [Gate guns, Defence laser], borders: [Grainlands, Old Foundry, Salt Road]}
    - {name: Grainlands, owner: Imperium, borders: [Old Foundry, Watch Hill]}
    - {name: Old Foundry, owner: Imperium, borders: [Salt Road, Watch Hill, Iron Bridge, Kessel Ford]}
    - {name: Salt Road, owner: Imperium, borders: [Kessel Ford, Glass Flats]}
    - {name: Watch Hill, owner: Imperium, fort: stronghold, defences: [Twin turret], borders: [Iron Bridge, Ash Wastes]}
    - {name: Iron Bridge, borders: [Ash Wastes, Hive Tertia, Kessel Ford]}
    - {name: Kessel Ford, borders: [Hive Tertia, Glass Flats]}
    - {name: Hive Tertia, fort: stronghold, borders: [Ash Wastes, Slag Fields, Black Fen, Mirror Lake, Glass Flats]}
    - {name: Glass Flats, borders: [Mirror Lake, Pale Steps]}
    - {name: Ash Wastes, owner: Orks, borders: [Slag Fields, Rust Gulch]}
    - {name: Slag Fields, owner: Orks, borders: [Rust Gulch, Wreck Yard, Skull Pass, Black Fen]}
    - {name: Rust Gulch, owner: Orks, borders: [Wreck Yard]}
    - {name: Wreck Yard, owner: Orks, fort: base, defences: [Big lobba], borders: [Skull Pass]}
    - {name: Skull Pass, owner: Orks, borders: [Black Fen, Thorn Wood]}
    - {name: Black Fen, borders: [Thorn Wood, Mirror Lake]}
    - {name: Mirror Lake, owner: Eldar, borders: [Thorn Wood, Silent Vale, Pale Steps]}
    - {name: Thorn Wood, owner: Eldar, borders: [Silent Vale]}
    - {name: Pale Steps, owner: Eldar, borders: [Silent Vale, Star Gate]}
    - {name: Silent Vale, owner: Eldar, borders: [Star Gate]}
    - {name: Star Gate, owner: Eldar, fort: base, defences: [Prism tower]}
  armies:
    - name: 1st Harrow
      faction: Imperium
      territory: Old Foundry
      formations:
        - {name: Regimental HQ, points: 500, units: 20, armoured_vehicles: 7, supreme_commander: true}
        - {name: Tank company, points: 650, units: 10, armoured_vehicles: 10}
        - {name: Mechanised company, points: 400, units: 20, armoured_vehicles: 7}
        - {name: Artillery company, points: 600, units: 9, armoured_vehicles: 9}
        - {name: Battle titan, points: 850, units: 8, war_engine: true}
    - name: 7th Garrison
      faction: Imperium
      territory: Watch Hill
      formations:
        - {name: First company, points: 350, units: 17}
        - {name: Second company, points: 250, units: 13}
        - {name: Tank company, points: 650, units: 10, armoured_vehicles: 10}
        - {name: Siege battery, points: 250, units: 3, armoured_vehicles: 3}
        - {name: Super-heavies, points: 500, units: 9, war_engine: true}
    - name: Legio Ferrata
      faction: Imperium
      territory: Salt Road
      formations:
        - {name: Hammer of Dawn, points: 850, units: 8, war_engine: true}
        - {name: Old Patience, points: 650, units: 6, war_engine: true}
        - {name: Scout titans, points: 500, units: 6, war_engine: true}
        - {name: Tech guard, points: 500, units: 16}
    - name: Drop Legion
      faction: Imperium
      airborne: true
      formations:
        - {name: Storm troopers, points: 350, units: 12}
        - {name: Pathfinders, points: 350, units: 12}
        - {name: Gunships, points: 300, units: 4}
    - name: Gorbad's Horde
      faction: Orks
      territory: Ash Wastes
      formations:
        - {name: Boss mob, points: 500, units: 24, supreme_commander: true}
        - {name: Warband, points: 350, units: 16}
        - {name: Blitz brigade, points: 400, units: 12, armoured_vehicles: 12}
        - {name: Big guns, points: 300, units: 10}
        - {name: Stompas, points: 600, units: 9, armoured_vehicles: 9}
        - {name: Great gargant, points: 850, units: 12, war_engine: true}
    - name: Red Wheels
      faction: Orks
      territory: Slag Fields
      formations:
        - {name: Bikers, points: 500, units: 24}
        - {name: Buggies, points: 350, units: 16}
        - {name: Wagons, points: 500, units: 14, armoured_vehicles: 14}
        - {name: Battle fortress, points: 650, units: 8, war_engine: true}
    - name: Skull Krushas
      faction: Orks
      territory: Skull Pass
      formations:
        - {name: Huge warband, points: 700, units: 30}
        - {name: Stormboyz, points: 300, units: 12}
        - {name: Gunwagons, points: 350, units: 10, armoured_vehicles: 10}
        - {name: Gargant, points: 650, units: 8, war_engine: true}
    - name: Da Moles
      faction: Orks
      airborne: true
      formations:
        - {name: Drill mob, points: 600, units: 18}
        - {name: Kommandos, points: 400, units: 12}
    - name: Host of Dusk
      faction: Eldar
      territory: Mirror Lake
      formations:
        - {name: Aspect host, points: 650, units: 12, armoured_vehicles: 4, supreme_commander: true}
        - {name: Guardians, points: 350, units: 14}
        - {name: Grav tanks, points: 500, units: 8, armoured_vehicles: 8}
        - {name: Engines of war, points: 750, units: 9, war_engine: true}
        - {name: Phantom titan, points: 750, units: 6, war_engine: true}
    - name: Wind Riders
      faction: Eldar
      territory: Thorn Wood
      formations:
        - {name: Jetbikes, points: 400, units: 12}
        - {name: Rangers, points: 200, units: 8}
        - {name: Grav tanks, points: 750, units: 12, armoured_vehicles: 12}
        - {name: Revenants, points: 650, units: 6, war_engine: true}
    - name: Ghost Guard
      faction: Eldar
      territory: Pale Steps
      formations:
        - {name: Wraith host, points: 800, units: 12}
        - {name: Guardians, points: 350, units: 14}
        - {name: Warlock titan, points: 850, units: 6, war_engine: true}
        - {name: Night spinners, points: 500, units: 6, armoured_vehicles: 6}
    - name: Sky Blades
      faction: Eldar
      airborne: true
      formations:
        - {name: Hawks, points: 600, units: 16}
        - {name: Raiders, points: 400, units: 4, war_engine: true}
orders:
  - {by: Ana, do: invade, territory: Kessel Ford, armies: [1st Harrow], say: "Secure the ford. The hive can wait."}
  - {by: Ana, do: invade, territory: Glass Flats, armies: [Legio Ferrata]}
  - {by: Chiara, do: invade, territory: Black Fen, armies: [Wind Riders]}
  - {by: Bruno, do: invade, territory: Hive Tertia, armies: [Red Wheels], say: "Nobody home. Ours now."}
  - {by: Bruno, do: invade, territory: Black Fen, armies: [Skull Krushas]}
  - {by: Bruno, do: start_battle, territory: Black Fen}
  - {by: Chiara, do: confirm, territory: Black Fen}
  - {by: Bruno, do: casualties, territory: Black Fen, army: Skull Krushas, formation: Huge warband, units: 14}
  - {by: referee, do: end_turn, territory: Black Fen}
  - {by: Chiara, do: casualties, territory: Black Fen, army: Wind Riders, formation: Jetbikes, units: 5, broken: true}
  - {by: referee, do: end_turn, territory: Black Fen}
  - {by: Bruno, do: casualties, territory: Black Fen, army: Skull Krushas, formation: Gunwagons, units: 4}
  - {by: referee, do: end_turn, territory: Black Fen, goals: {Orks: [take-and-hold], Eldar: [blitzkrieg]}}
  - {by: referee, do: end_turn, territory: Black Fen, goals: {Orks: [take-and-hold], Eldar: [they-shall-not-pass]}}
  - {by: Bruno, do: retreat, territory: Black Fen, to: Skull Pass}
  - {by: Chiara, do: repair, army: Wind Riders, formation: Jetbikes, units: 4}
  - {by: referee, do: end_campaign_turn}
  - {by: Bruno, do: invade, territory: Watch Hill, armies: [Gorbad's Horde], say: "Knock knock."}
  - {by: Ana, do: set_layout, territory: Watch Hill, gates: 2}
  - {by: Bruno, do: buy_works, territory: Watch Hill, item: trench, zone: near, count: 2}
  - {by: Bruno, do: reserve, territory: Watch Hill, army: Gorbad's Horde, formation: Blitz brigade, turn: 2, entry: "right edge, by the dunes"}
  - {by: Chiara, do: invade, territory: Glass Flats, armies: [Host of Dusk], say: "Your engines walk where they were not asked."}
  - {by: referee, do: start_battle, territory: Glass Flats}
  - {by: Ana, do: casualties, territory: Glass Flats, army: Legio Ferrata, formation: Tech guard, units: 7, broken: true}
  - {by: referee, do: end_turn, territory: Glass Flats}
  - {by: Chiara, do: casualties, territory: Glass Flats, army: Host of Dusk, formation: Grav tanks, units: 4}
  - {by: Ana, do: casualties, territory: Glass Flats, army: Legio Ferrata, formation: Old Patience, units: 3, critical: true}
  - {by: referee, do: end_turn, territory: Glass Flats}
