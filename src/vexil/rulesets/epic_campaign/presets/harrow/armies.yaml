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
