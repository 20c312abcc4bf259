name: Umpired march
text: |-
  Armies march on a map of which each commander sees only a part. Vexil moves everybody in secret, and you fight at the table where they meet.

  You see the squares that you hold or stand in, and those next to your troops. A forest is seen only from within, so it can hide an ambush. Cavalry can scout further.

  Each day, give your corps their objectives, and write to the umpire for anything else. A corps eats a day of supply each day, and fills up from a depot within reach. Towns held and battles won decide the war.
words: {force: army, forces: armies, unit: formation, units: formations, place: square, places: squares, round: day, rounds: days}
opening:
  map: squares
  places_per_force: 12
  kinds: {Plain: 6, Forest: 2, Town: 1}
  home: {kind: Fortress}
  units:
    - {name: First corps, kind: Infantry}
    - {name: Second corps, kind: Infantry}
    - {name: Light horse, kind: Cavalry}
    - {name: Main depot, kind: Depot}
  welcome: [{set: (force.units where it.kind != "Depot").supply, to: campaign.carried}]
values:
  campaign:
    length: {label: Days of campaign, start: 12, least: 1, most: 100, ask: yes}
    days: {label: Days to give orders, start: 3, least: 0, most: 365, ask: yes, help: "With 0, there is no deadline."}
    carried: {label: Days of supply that a corps carries, start: 4, least: 1, most: 100, ask: yes}
    reach: {label: Squares that a depot supplies across, start: 3, least: 0, most: 100, ask: yes}
    patrols: {label: Squares that cavalry scouts across, start: 3, least: 1, most: 100, ask: yes}
    confirm_days: {label: Days to confirm a report, start: 3, least: 0, most: 365}
  force:
    score: {label: Score, is: sum(force.places.worth) + force.wins}
    wins: {label: Battles won}
    men: {label: Figures left, is: sum(force.units.figures)}
  unit:
    figures: {label: Figures, least: 0, secret: yes}
    speed: {label: Squares a day, least: 0, most: 4}
    supply: {label: Days of supply, least: 0, secret: yes}
    goal: {label: Objective, type: place, secret: yes}
    attack: {label: Attack on sight, type: flag, secret: yes}
    origin: {label: Came from, type: place, secret: yes}
    watching: {label: Scouted square, type: place, reset: round, secret: yes}
  place:
    worth: {label: Worth}
kinds:
  unit:
    Infantry: {figures: 32, speed: 1}
    Cavalry: {figures: 12, speed: 2}
    Depot: {figures: 4, supply: 4}
  place:
    Fortress: {worth: 3}
    Town: {worth: 2}
    Plain: {}
    Forest: {}
sight: force.places + force.units.place + force.units.watching + (force.units.place.neighbours where it.kind != "Forest")
rounds: campaign.length
ends_when: count(distinct(forces.team)) <= 1
phases:
  - name: Orders
    text: A corps keeps its objective until you give it another.
    days: campaign.days
    orders: sealed
    actions: [build, march, scout, write]
  - name: Marches
    first:
      - note: All march one square at a time. A corps stops where it meets the enemy, and short of one that it sees unless it is to attack.
        each: [1, 2, 3, 4]
        as: stage
        do:
          - each: units where it.speed >= stage and it.goal != none and it.goal != it.place
            do:
              - {let: ahead, be: "first(sort(unit.place.neighbours, distance(it, unit.goal)))"}
              - if: >-
                  ahead != none and count(unit.place.units where it.force.team != unit.force.team) = 0
                  and (unit.attack or ahead.kind = "Forest" or count(ahead.units where it.force.team != unit.force.team) = 0)
                then: [{set: unit.origin, to: unit.place}, {set: unit.place, to: ahead}]
      - note: A depot that the enemy finds unguarded is burnt.
        each: units where it.kind = "Depot"
        do:
          - {let: troops, be: (unit.place.units where it.kind != "Depot").force.team}
          - {if: count(troops) > 0 and not unit.force.team in troops, remove: unit}
      - each: places where count(distinct(it.units.force.team)) > 1
        do: [{battle: "sort(place.units, if(it.attack, 0, 1)).force", at: place}]
  - name: Supply
    first:
      - note: A corps takes the town or fortress that it stands in.
        each: units where it.place.worth > 0 and it.place.owner.team != it.force.team
        do: [{if: count(distinct(unit.place.units.force.team)) = 1, set: unit.place.owner, to: unit.force}]
      - note: A depot gathers one day of supply, and more in a town or a fortress.
        each: units where it.kind = "Depot"
        do: [{add: 1 + unit.place.worth, to: unit.supply}]
      - each: units where it.kind != "Depot"
        do:
          - {note: A corps with no supply starves., if: unit.supply = 0, take: d3, from: unit.figures}
          - let: source
            be: >-
              first(sort(unit.force.units where it.kind = "Depot" and it.supply > 0
              and distance(it.place, unit.place) <= campaign.reach, distance(it.place, unit.place)))
          - {let: drawn, be: "max(0, min(campaign.carried + 1 - unit.supply, source.supply))"}
          - {take: drawn, from: source.supply}
          - {add: drawn - 1, to: unit.supply}
          - {if: unit.figures = 0, remove: unit}
      - {note: An army with no corps left is out., each: 'forces where count(it.units where it.kind != "Depot") = 0', do: [{remove: force}]}
actions:
  march:
    label: March
    help: To halt a corps, name the square that it stands in.
    asks:
      corps: {label: Corps, type: unit, kind: [Infantry, Cavalry], once: yes}
      goal: {label: Objective, type: place}
      attack: {label: Attack on sight, type: flag}
    do: [{set: corps.goal, to: goal}, {set: corps.attack, to: attack}]
  scout:
    label: Scout
    help: The cavalry stays where it is, and you see that square all day, even in a forest.
    asks:
      corps: {label: Corps, type: unit, kind: Cavalry, once: yes}
      goal: {label: Scouted square, type: place, from: "places where it != corps.place and distance(it, corps.place) <= campaign.patrols"}
    do: [{set: corps.goal, to: none}, {set: corps.watching, to: goal}]
  build:
    label: Set up a depot
    help: The corps leaves 4 figures to guard it, in the square where it starts the day.
    limit: 1
    asks:
      corps: {label: Corps, type: unit, kind: Infantry, from: force.units where it.figures > 4}
    do: [{take: 4, from: corps.figures}, {create: Depot, at: corps.place}, {set: new.supply, to: 0}]
  write:
    label: Write to the umpire
    help: Ask for anything that the rules do not cover. The umpire reads it once all orders are in, before anybody marches.
    limit: 3
    asks:
      letter: {label: Your message, type: text}
    do: [{say: "Sent to the umpire: {letter}", to: force}, {task: "Answer {force}, who writes: {letter}"}]
  answer:
    label: Answer a commander in private
    by: referee
    asks:
      reader: {label: Army, type: force}
      letter: {label: Your message, type: text}
    do: [{say: "From the umpire: {letter}", to: reader}]
battles:
  confirm_days: campaign.confirm_days
  briefing: ["Terrain: {battle.place.kind}."]
  asks:
    losses: {label: Figures lost, per: force.units where it.place = place, most: unit.figures}
  after:
    - {let: fighters, be: force.units where it.place = battle.place}
    - {if: battle.result = "win", add: 1, to: force.wins}
    - {each: fighters, do: [{take: unit.losses, from: unit.figures}, {if: unit.figures = 0, remove: unit}]}
    - note: The beaten fall back, as does the attacker after a draw. Their depots are lost.
      if: battle.result = "loss" or battle.result = "draw" and battle.attacked
      then:
        - {remove: fighters where it.kind = "Depot"}
        - {set: fighters.goal, to: none}
        - retreat: {units: fighters, origin: unit.origin}
standings: [force.score, force.wins]
awards: {Largest army left: force.men}
