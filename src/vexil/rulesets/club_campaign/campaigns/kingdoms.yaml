name: Kingdoms
text: |-
  Raise levies and march them across a map. Where they meet, Vexil fights a mass battle, and the survivors march on.

  Each turn, spend your gold at the muster, then give your marching orders in secret. The game master plays each clash hour by hour, or resolves it in one click.

  The beaten retreat, the others take the province that they stand in, and provinces pay taxes. The kingdom with the highest taxes wins, once one holds enough of the map or the last turn ends.
words: {force: kingdom, forces: kingdoms, unit: levy, units: levies, place: province, places: provinces, round: turn, rounds: turns}
opening:
  map: regions
  places_per_force: 4
  kinds: {Plain: 4, Forest: 2, Hills: 2, Town: 1}
  home: {kind: Fortress, places: 2}
  welcome: [{note: Starting gold, add: campaign.purse, to: force.gold}]
values:
  campaign:
    turns: {label: Most turns, start: 10, least: 1, most: 100, ask: yes}
    days: {label: Days to give orders, start: 4, least: 0, most: 365, ask: yes, help: "With 0, there is no deadline."}
    purse: {label: Starting gold, start: 200, least: 0, ask: yes}
    share: {label: Percentage of the map that ends the war, start: 60, least: 1, most: 100, ask: yes}
    wages: {label: "Wages a turn, in percent of a levy's cost", start: 10, least: 0, most: 100}
    confirm_days: {label: Days to confirm a report, start: 3, least: 0, most: 365}
  force:
    gold: {label: Gold, least: 0}
    taxes: {label: Taxes, is: sum(force.places.tax)}
    held: {label: Percentage of the map, is: 100 * count(force.places) / count(places)}
    wins: {label: Battles won}
  unit:
    men: {label: Men, start: 1, least: 0}
    fallen: {label: Men to replace, least: 0}
    cost: {label: Cost, least: 0}
    base: {label: Base power, start: 6, least: 5, most: 7}
    weapons: {label: Weapons, type: text, choices: [light weapons, medium weapons, heavy weapons]}
    armour: {label: Armour, type: text, choices: [no armour, light armour, medium armour, heavy armour]}
    quality: {label: Quality, type: text, choices: [poor gear, good gear, fine gear]}
    experience: {label: Experience, type: text, choices: [raw, trained, veteran, elite], start: trained}
    mobility: {label: Mobility, type: text, choices: [burdened, on foot, unburdened, mounted]}
    morale: {label: Morale, type: text, choices: [raw, trained, veteran, elite]}
    initiative: {label: Initiative, least: -5, most: 5}
    leader: {label: War chief, type: text}
    command: {label: Command}
    origin: {label: Starting province, type: place}
    beaten: {label: Beaten, type: flag, reset: round}
  place:
    tax: {label: Taxes, start: 10, least: 0}
kinds:
  unit:
    Peasants: {men: 100, cost: 20, base: 5, weapons: light weapons, armour: no armour, quality: poor gear, experience: raw}
    Spearmen: {men: 80, cost: 50}
    Men-at-arms: {men: 60, cost: 70, weapons: heavy weapons, armour: medium armour, experience: veteran}
    Knights: {men: 60, cost: 110, weapons: heavy weapons, armour: heavy armour, quality: fine gear, mobility: mounted, initiative: 2}
  place:
    Fortress: {tax: 40}
    Town: {tax: 30}
    Plain: {tax: 15}
    Forest: {tax: 10}
    Hills: {tax: 10}
rounds: campaign.turns
ends_when: count(forces) <= 1 or max(forces.held) >= campaign.share
phases:
  - {name: Muster, days: campaign.days, actions: [raise, refill, appoint, disband]}
  - name: Orders
    days: campaign.days
    orders: sealed
    first: [{each: units, do: [{set: unit.origin, to: unit.place}]}]
    actions: [march]
    last:
      - clash: {origin: unit.origin, strength: unit.men, lead: 0}
        do: [{set: unit.beaten, to: yes}]
  - name: Retreats
    first:
      - retreat: {units: units where it.beaten, origin: unit.origin}
      - note: A levy that was not beaten takes the province that it stands in.
        each: units where not it.beaten and it.place.owner.team != it.force.team
        do: [{if: count(distinct(unit.place.units.force.team)) = 1, set: unit.place.owner, to: unit.force}]
  - name: Taxes
    first:
      - each: forces
        do:
          - {add: force.taxes, to: force.gold}
          - note: A levy that cannot be paid goes home.
            each: force.units
            do:
              - {let: wage, be: ceiling(unit.cost * campaign.wages / 100)}
              - {if: force.gold >= wage, then: [{note: Wages, take: wage, from: force.gold}], else: [{remove: unit}]}
          - {if: count(force.places) + count(force.units) = 0, remove: force}
actions:
  raise:
    label: Raise a levy
    asks:
      troops: {label: Troops, type: row, of: kinds}
      camp: {label: Province, type: place, from: force.places}
      called: {label: Its name, type: text, optional: yes}
    cost: {gold: troops.cost}
    do: [{create: "{troops.name}", name: "{called}", at: camp}]
  refill:
    label: Replace a levy's losses
    help: It must stand in one of your provinces.
    asks:
      levy: {label: Levy, type: unit, from: force.units where it.fallen > 0 and it.place.owner = force}
    cost: {gold: ceiling(levy.cost * levy.fallen / (levy.men + levy.fallen))}
    do: [{add: levy.fallen, to: levy.men}, {set: levy.fallen, to: 0}]
  appoint:
    label: Appoint a war chief
    help: A levy with a war chief strikes harder, and can rally.
    asks:
      levy: {label: Levy, type: unit, from: force.units where it.leader = none}
      called: {label: War chief, type: text}
    cost: {gold: 20}
    do: [{set: levy.leader, to: called}, {set: levy.command, to: 2}]
  disband:
    label: Disband a levy
    asks:
      levy: {label: Levy, type: unit}
    do: [{remove: levy}]
  march:
    label: March
    asks:
      goal: {label: Destination, type: place, from: distinct(force.units.place.neighbours)}
      host: {label: Levies, type: unit, many: yes, least: 1, once: yes, from: force.units where goal in it.place.neighbours}
    do: [{set: host.place, to: goal}]
battles:
  played_as: mass-combat
  confirm_days: campaign.confirm_days
  asks:
    fate: {label: Fate, type: text, choices: [steady, disorganised, routed, fled, wiped out], per: battle.fielded}
    men_left: {label: Men left, per: battle.fielded, when: no}
    men_lost: {label: Men lost, per: battle.fielded, most: unit.men}
  after:
    - each: battle.fielded
      do:
        - {add: unit.men_lost, to: unit.fallen}
        - {take: unit.men_lost, from: unit.men}
        - {if: unit.fate = "wiped out" or unit.men = 0, remove: unit}
    - if: battle.result = "win"
      then:
        - {add: 1, to: force.wins}
        - note: Winners who stood firm gain experience, up to veteran.
          each: battle.fielded where it.fate = "steady" and it.experience in ["raw", "trained"]
          do: [{set: unit.experience, to: 'if(unit.experience = "raw", "trained", "veteran")'}]
    - {if: battle.result = "loss", set: battle.fielded.beaten, to: yes}
    - {if: battle.result = "draw", set: (battle.fielded where it.origin != it.place).beaten, to: yes}
standings: [force.taxes, force.wins]
awards: {Most battles won: force.wins}
