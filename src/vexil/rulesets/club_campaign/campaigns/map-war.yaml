name: Map war
text: |-
  Armies march across a map by sealed orders, and fight at the table where they meet.

  Each turn, secretly order each army to march or to support a neighbouring region. An army with no order holds. All orders are opened together. Where enemies meet, a clearly stronger side wins at once, and otherwise you play the battle.

  Beaten armies retreat, the others take the region that they stand in, and more regions raise more armies. The realm with the highest score wins, once one holds enough of the map or the last turn ends.
words: {force: realm, forces: realms, unit: army, units: armies, place: region, places: regions, round: turn, rounds: turns}
opening:
  map: regions
  places_per_force: 6
  kinds: {Plain: 5, Forest: 2, Hills: 2, Town: 1}
  home: {kind: Fortress, places: 3}
  units: [{name: First army, kind: Army}, {name: Second army, kind: Army}]
values:
  campaign:
    turns: {label: Most turns, start: 10, least: 1, most: 100, ask: yes}
    days: {label: Days to give orders, start: 4, least: 0, most: 365, ask: yes, help: "With 0, there is no deadline."}
    share: {label: Percentage of the map that ends the war, start: 60, least: 1, most: 100, ask: yes}
    lead:
      label: Lead in strength that wins without a battle
      help: With 0, every clash is played at the table.
      start: 1
      least: 0
      ask: yes
    size: {label: Army size, start: 1500, least: 0, ask: yes}
    glory: {label: Score for a battle won, start: 1, least: 0}
    confirm_days: {label: Days to confirm a report, start: 3, least: 0, most: 365}
  force:
    score: {label: Score, is: sum(force.places.worth) + force.wins * campaign.glory}
    held: {label: Percentage of the map, is: 100 * count(force.places) / count(places)}
    wins: {label: Battles won}
    allowed: {label: Armies allowed, start: 2}
  unit:
    strength: {label: Strength, start: 1, least: 0}
    origin: {label: Starting region, type: place}
    supports: {label: Supported region, type: place, reset: round}
    beaten: {label: Beaten, type: flag, reset: round}
  place:
    worth: {label: Worth, start: 1}
    defence: {label: Defence}
kinds:
  unit: {Army: {strength: 1}}
  place:
    Fortress: {worth: 3, defence: 1}
    Town: {worth: 2}
    Plain: {worth: 1}
    Forest: {worth: 1}
    Hills: {worth: 1}
rounds: campaign.turns
ends_when: count(forces) <= 1 or max(forces.held) >= campaign.share
phases:
  - name: Orders
    days: campaign.days
    orders: sealed
    first: [{each: units, do: [{set: unit.origin, to: unit.place}]}]
    actions: [support, march]
    last:
      - clash:
          origin: unit.origin
          support: unit.supports
          strength: unit.strength
          defence: place.defence
          lead: campaign.lead
        do: [{set: unit.beaten, to: yes}]
  - name: Retreats
    first:
      - retreat: {units: units where it.beaten, origin: unit.origin}
      - note: An army that was not beaten takes the region that it stands in.
        each: units where not it.beaten and it.place.owner.team != it.force.team
        do: [{if: count(distinct(unit.place.units.force.team)) = 1, set: unit.place.owner, to: unit.force}]
  - name: Muster
    first:
      - each: forces
        do:
          - {table: muster, at: count(force.places)}
          - note: One new army a turn appears in your best region that no other realm stands in.
            if: count(force.units) < force.allowed
            then:
              - {let: camps, be: force.places where count(it.units where it.force != force) = 0}
              - {if: count(camps) > 0, create: Army, at: "last(sort(camps, it.worth))"}
          - {if: count(force.units) > force.allowed, offer: [disband]}
actions:
  march:
    label: March
    asks:
      army: {label: Army, type: unit, once: yes}
      goal: {label: Destination, type: place, from: army.place.neighbours}
    do: [{set: army.place, to: goal}]
  support:
    label: Give support
    help: The army stays where it is, and adds its strength to your side in the next region.
    asks:
      army: {label: Army, type: unit, once: yes}
      goal: {label: Supported region, type: place, from: army.place.neighbours}
    do: [{set: army.supports, to: goal}]
  disband:
    label: Disband an army
    asks:
      army: {label: Army, type: unit}
    do: [{remove: army}]
battles:
  confirm_days: campaign.confirm_days
  results: {crushing win: rout, win: loss, draw: draw}
  briefing: ["Army size: {campaign.size} points.", "Terrain: {battle.place.kind}."]
  after:
    - {let: fighters, be: force.units where it.place = battle.place}
    - {if: 'battle.result in ["win", "crushing win"]', add: 1, to: force.wins}
    - {if: 'battle.result in ["loss", "rout"]', set: fighters.beaten, to: yes}
    - {if: battle.result = "draw", set: (fighters where it.origin != it.place).beaten, to: yes}
    - {if: battle.result = "rout", each: fighters, do: [{table: rout}]}
tables:
  muster:
    label: Armies by regions held
    rows:
      0: {text: Out of the war, do: [{remove: force}]}
      1-2: {text: One army, do: [{set: force.allowed, to: 1}]}
      3-5: {text: Two armies, do: [{set: force.allowed, to: 2}]}
      6-9: {text: Three armies, do: [{set: force.allowed, to: 3}]}
      10+: {text: Four armies, do: [{set: force.allowed, to: 4}]}
  rout:
    label: After a rout
    die: d6
    rows:
      1-3: {text: Scattered for good, do: [{remove: unit}]}
      4-6: Rallies
standings: [force.score, force.wins]
awards: {Most battles won: force.wins}
