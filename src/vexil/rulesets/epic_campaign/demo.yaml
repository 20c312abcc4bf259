ruleset: epic-campaign
title: The war for Harrow
setup:
  say: Three hosts have landed on Harrow, and the rains are six weeks off.
  factions:
    - {name: Imperium, player: Ana, reinforcement_points: 600}
    - {name: Orks, player: Bruno, reinforcement_points: 600}
    - {name: Eldar, player: Chiara, reinforcement_points: 600}
  territories: presets/harrow/territories.yaml
  armies: presets/harrow/armies.yaml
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
