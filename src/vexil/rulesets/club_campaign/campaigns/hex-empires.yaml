name: Hex empires
text: |-
  Grow an empire on a map of hexes: collect gold, settle, build, and take hexes in battle.

  Each season your hexes and buildings pay gold. Spend it to settle free hexes on your border, to build, and to raise regiments, which make your army larger at the table but must be paid.

  To take a rival's hex, challenge them for it. It must touch your empire, unless none of theirs does, and a capital is never at stake. The largest empire wins, once one reaches the goal or the last season ends.
words: {force: empire, forces: empires, unit: regiment, units: regiments, place: hex, places: hexes, round: season, rounds: seasons}
opening:
  map: hexes
  places_per_force: 9
  kinds: {Plain: 5, Forest: 3, Hills: 2, Mountain: 1, Swamp: 1}
  home: {kind: Capital city, places: 3}
values:
  campaign:
    seasons: {label: Most seasons, start: 8, least: 1, most: 100, ask: yes}
    goal: {label: Size that wins, start: 20, least: 2, ask: yes}
    days: {label: Days to play, start: 14, least: 0, most: 365, ask: yes, help: "With 0, there is no deadline."}
    army: {label: Basic army size, start: 1000, least: 0, ask: yes}
    battles: {label: Battles for each empire in a season, start: 2, least: 1}
    claims: {label: Hexes settled in a season, start: 2, least: 0}
    plunder: {label: Gold for a win, start: 20, least: 0}
    confirm_days: {label: Days to confirm a report, start: 3, least: 0, most: 365}
  force:
    gold: {label: Gold, start: 20, least: 0}
    size: {label: Size, is: sum(force.places.size)}
    income: {label: Income, is: sum(force.places.income)}
    frontier: {label: Frontier, is: distinct(force.places.neighbours) - force.places}
    upkeep: {label: Upkeep, is: sum(force.units.upkeep)}
    army: {label: Army size, is: campaign.army + sum(force.units.points)}
  unit:
    cost: {label: Cost, least: 0}
    upkeep: {label: Upkeep, least: 0}
    points: {label: Army points, least: 0}
  place:
    building: {label: Building, type: text}
    income: {label: Income, start: 5}
    size: {label: Size, start: 1}
    defence: {label: Defender's extra points}
    price: {label: Cost to settle, start: 20, least: 0}
kinds:
  unit:
    Infantry: {cost: 20, upkeep: 5, points: 50}
    Cavalry: {cost: 35, upkeep: 10, points: 100}
    Artillery: {cost: 50, upkeep: 15, points: 150}
  place:
    Capital city: {income: 20, size: 2, price: 60}
    Plain: {income: 10, price: 20}
    Forest: {income: 5, price: 15}
    Hills: {income: 5, price: 20, defence: 50}
    Mountain: {income: 5, price: 30, defence: 100}
    Swamp: {income: 0, price: 10}
catalogues:
  buildings:
    Farm: {cost: 20, income: 10, ground: [Plain]}
    Sawmill: {cost: 20, income: 10, ground: [Forest]}
    Mine: {cost: 40, income: 20, ground: [Hills, Mountain]}
    Fort: {cost: 30, defence: 200, ground: [Plain, Forest, Hills, Mountain, Swamp]}
    Town: {cost: 80, income: 10, size: 2, ground: [Plain, Forest, Hills]}
rounds: campaign.seasons
ends_when: max(forces.size) >= campaign.goal
phases:
  - name: Revenue
    first:
      - each: forces
        do:
          - {add: force.income, to: force.gold}
          - {if: force.upkeep > force.gold, note: An unpaid regiment deserts., remove: last(force.units)}
          - {take: force.upkeep, from: force.gold}
  - name: Expansion and war
    days: campaign.days
    actions: [settle, build, raise, disband]
    battles: [challenge]
actions:
  settle:
    label: Settle a hex
    asks:
      hex: {label: Hex, type: place, from: force.frontier where it.owner = none}
    limit: campaign.claims
    cost: {gold: hex.price}
    do: [{set: hex.owner, to: force}]
  build:
    label: Build
    asks:
      hex: {label: Hex, type: place, from: force.places where it.building = none and it.kind in buildings.ground}
      plan: {label: Building, type: row, of: buildings, from: buildings where hex.kind in it.ground}
    cost: {gold: plan.cost}
    do:
      - {set: hex.building, to: plan.name}
      - {add: plan.income, to: hex.income}
      - {add: plan.size, to: hex.size}
      - {add: plan.defence, to: hex.defence}
  raise:
    label: Raise a regiment
    asks:
      troops: {label: Troops, type: row, of: kinds}
    cost: {gold: troops.cost}
    do: [{create: "{troops.name}"}]
  disband:
    label: Disband a regiment
    asks:
      regiment: {label: Regiment, type: unit}
    do: [{remove: regiment}]
battles:
  confirm_days: campaign.confirm_days
  limit: campaign.battles
  stake: >-
    opponent.places where it.kind != "Capital city"
    and (it in force.frontier or not (opponent in force.frontier.owner))
  briefing:
    - "{force} fields {force.army} points."
    - "The defender of {battle.place} has {battle.place.defence} more points."
  asks:
    routed: {label: Regiments routed, type: unit, many: yes}
  after:
    - if: battle.result = "win"
      then:
        - {add: campaign.plunder, to: force.gold}
        - {set: battle.place.owner, to: force}
    - {each: battle.routed, do: [{table: rout}]}
tables:
  rout:
    label: After a rout
    die: d6
    rows:
      1-2: {text: Scattered for good, do: [{remove: unit}]}
      3-6: Rallies
standings: [force.size, force.income, force.gold]
awards: {Richest empire: force.gold, Largest army: force.army}
