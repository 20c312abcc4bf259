name: Fleet season
text: |-
  Ships are bought, fight, are repaired and stay lost. Vexil fights the space battles and keeps every purse.

  Each turn, buy ships or submit designs, move, and attack an enemy in the same location. The attack opens a space battle with all the ships that are there, and ships nearby may reinforce it.

  Once the game master validates a battle, bounty and insurance are paid, hulls stay damaged, and paralysed ships wait for repair. The fleet that is worth most at the end wins.
words: {force: fleet, forces: fleets, unit: ship, units: ships, place: location, places: locations, round: turn, rounds: turns}
opening:
  map: hexes
  places_per_force: 3
  kinds: {Deep space: 2, Mining world: 1}
  home: {kind: Starbase}
  welcome:
    - {note: Starting credits, add: campaign.purse, to: force.credits}
    - if: round > 1 and count(force.places) = 0
      task: "No location is free for {force}. To give it a starbase, open a location and adjust its owner and its kind."
  computer: [{name: Pirates, when: pirates}]
values:
  campaign:
    turns: {label: Most turns, start: 8, least: 1, most: 100, ask: yes}
    days: {label: Days to give orders, start: 7, least: 0, most: 365, ask: yes, help: "With 0, there is no deadline."}
    purse: {label: Starting credits, start: 2000, least: 0, ask: yes}
    pirates:
      label: Pirate ships
      help: The computer plays them. With 0, there are no pirates.
      start: 2
      least: 0
      most: 20
      ask: yes
    reinforcement_minutes: {label: Minutes to reinforce a battle, start: 30, least: 0, most: 10000, ask: yes}
    round_hours: {label: Hours for a round of a battle, start: 24, least: 0, most: 1000}
    attacks: {label: Attacks a turn, start: 2, least: 0}
    bounty_percent: {label: "Bounty, in percent of a beaten ship's cost", start: 25, least: 0, most: 100}
    cover: {label: "Insurance, in percent of a destroyed ship's cost", start: 50, least: 0, most: 100}
    insurance_percent:
      label: Insurance that is paid, in percent
      help: Bounty and insurance together never pay more than a ship cost.
      is: min(campaign.cover, 100 - campaign.bounty_percent)
    resale: {label: "Resale, in percent of the cost", start: 50, least: 0, most: 100}
    repairs: {label: "Repair of a whole hull, in percent of the cost", start: 50, least: 0, most: 100}
    hull_price: {label: Price of a hull point, start: 30, least: 0}
    shield_price: {label: Price of a shield point, start: 60, least: 0}
  force:
    # It has no floor, so that reopening a battle whose payout was spent leaves a debt and forgives nothing.
    credits: {label: Credits}
    worth:
      label: Total worth
      help: Credits and ships, less the repairs that they need.
      is: if(force.by_computer, 0, force.credits + sum(force.units.cost) - sum(force.units.bill))
    wins: {label: Battles won}
    fronts:
      label: Within reach of an enemy in
      help: Where one of your ships and one of an enemy's are both ready to fight.
      is: distinct((force.units where it.ready).place) where count(it.units where it.ready and it.force.team != force.team) > 0
    home: {label: Shipyard, is: 'first((force.places where it.kind = "Starbase") + force.units.place + places)'}
  unit:
    type: {label: Type, type: text}
    class: {label: Class, type: text}
    shield: {label: Shield (BCL), least: 0}
    hull: {label: Hull (PDS), start: 1, least: 1}
    agility: {label: Agility (AGI), least: 0}
    cost: {label: Cost, least: 0}
    weapons: {label: Weapons, type: list, help: "As the forum writes them: 3 ALe F2."}
    shield_stops_missiles: {label: Its shield stops missiles, type: flag}
    damage: {label: Hull lost, least: 0}
    paralysed: {label: Paralysed, type: flag}
    design: {label: Own design, type: text, choices: [awaiting approval, approved]}
    moved: {label: Has moved this turn, type: flag, reset: round}
    ready: {label: Ready to fight, is: 'not (unit.paralysed or unit.in_battle or unit.design = "awaiting approval")'}
    routes:
      label: May go to
      help: A ship moves once a turn, to a neighbouring location. With no map, it may go anywhere.
      is: if(unit.moved or not unit.ready, [], if(count(unit.place.neighbours) > 0, unit.place.neighbours, places - [unit.place]))
    bill:
      label: Repair bill
      help: Freeing a paralysed ship costs as much as its bounty, and at least a tenth of its cost.
      is: ceiling(unit.cost * (campaign.repairs * unit.damage / unit.hull + if(unit.paralysed, max(10, campaign.bounty_percent), 0)) / 100)
  place:
    income: {label: Credits a turn, least: 0}
kinds:
  unit:
    Corvette: {shield: 1, hull: 6, agility: 3, cost: 400, weapons: [2 ALe F2]}
    Ion frigate: {shield: 2, hull: 10, agility: 3, cost: 750, weapons: [3 ALe F3 ion]}
    Missile destroyer: {shield: 2, hull: 15, agility: 2, cost: 800, weapons: [2 ALe F2, 2 PA F6 stock 4]}
    Cruiser: {shield: 5, hull: 20, agility: 2, cost: 1200, weapons: [2 ALe F2, 4 ALo F5]}
  place:
    Starbase: {income: 200}
    Mining world: {income: 100}
    Deep space: {income: 0}
catalogues:
  armoury:
    Laser battery: {weapons: 2 ALe F2, cost: 120}
    Ion cannon: {weapons: 1 ALo F5 ion, cost: 150}
    Heavy cannon: {weapons: 1 ALo F5, cost: 160}
    Torpedoes: {weapons: 2 PA F6 stock 4, cost: 250}
rounds: campaign.turns
phases:
  - name: Operations
    days: campaign.days
    first: [{each: forces where it.by_computer, do: [{run: piracy}]}]
    actions: [attack, move, buy, repair, design, copy, sell, give_credits, give_ship]
  - name: Income
    first:
      - note: A fleet that is alone in a location takes it, unless it is a starbase. Pirates only drive its owner out.
        each: places where it.kind != "Starbase" and count(distinct(it.units.force.team)) = 1
        do:
          - if: not (place.owner in place.units.force)
            set: place.owner
            to: first(place.units.force where not it.by_computer)
      - {each: places, do: [{add: place.income, to: place.owner.credits}]}
routines:
  piracy:
    - {remove: force.units where it.paralysed}
    - {note: The pirates mend their hulls between turns., set: force.units.damage, to: 0}
    - {let: lair, be: 'first(force.units.place + [last(places + (places where it.kind != "Starbase"))])'}
    - note: The pirates fly the cheapest class, and replace one lost ship a turn.
      repeat: if(round = 1, campaign.pirates, min(1, campaign.pirates - count(force.units)))
      do: [{create: "{first(sort(kinds, if(count(it.weapons) > 0, 0, 1), it.cost)).name}", at: lair}]
    - {let: prey, be: 'units where it.ready and not it.force.by_computer and it.place.kind != "Starbase"'}
    - note: On 4 or more, the pirates raid a ship that is away from the starbases.
      if: count(prey) > 0 and count(force.units) > 0 and d6 >= 4
      then:
        - {let: victim, be: pick(prey)}
        - {set: force.units.place, to: victim.place}
        - {battle: "[force, victim.force]", at: victim.place}
actions:
  attack:
    label: Attack
    help: All the ships that both fleets have there take part.
    asks:
      site: {label: Location, type: place, from: force.fronts}
      enemy: {label: Enemy, type: force, from: (site.units where it.ready).force where it.team != force.team}
    needs: [{that: count(force.fronts) > 0, else: You need a ship that is ready to fight in the same location as an enemy's.}]
    limit: campaign.attacks
    do: [{battle: "[force, enemy]", at: site}]
  move:
    label: Move ships
    help: A ship moves once a turn, to a neighbouring location. With no map, it may go anywhere.
    asks:
      goal: {label: Destination, type: place, from: force.units.routes}
      ships: {label: Ships, type: unit, many: yes, least: 1, from: force.units where goal in it.routes}
    needs: [{that: count(force.units.routes) > 0, else: You have no ship that can move.}]
    do: [{set: ships.place, to: goal}, {set: ships.moved, to: yes}]
  buy:
    label: Buy a ship
    asks:
      model: {label: Class, type: row, of: kinds}
      called: {label: Its name, type: text, optional: yes}
    cost: {credits: model.cost}
    do: [{create: "{model.name}", name: "{called}", at: force.home}]
  repair:
    label: Repair a ship
    asks:
      ship: {label: Ship, type: unit, from: force.units where it.damage > 0 or it.paralysed}
    needs: [{that: count(force.units where it.damage > 0 or it.paralysed) > 0, else: No ship needs repair.}]
    cost: {credits: ship.bill}
    do: [{set: ship.damage, to: 0}, {set: ship.paralysed, to: no}]
  design:
    label: Submit a design
    help: You pay for the class and all that you add. If the game master rejects it, you get your credits back.
    asks:
      model: {label: Class, type: row, of: kinds}
      called: {label: Its name, type: text}
      plating: {label: Extra hull points, most: 100, optional: yes}
      screens: {label: Extra shield points, most: 20, optional: yes}
      guns: {label: Extra weapons, type: row, of: armoury, many: yes, most: 6}
    needs: [{that: force.credits >= model.cost, else: You cannot afford the class that the design starts from.}]
    cost: {credits: model.cost + plating * campaign.hull_price + screens * campaign.shield_price + sum(guns.cost)}
    do:
      - {create: "{model.name}", name: "{called}"}
      - each: "[new]"
        do:
          - {add: plating, to: unit.hull}
          - {add: screens, to: unit.shield}
          - {add: guns.weapons, to: unit.weapons}
          - {add: plating * campaign.hull_price + screens * campaign.shield_price + sum(guns.cost), to: unit.cost}
          - {set: unit.design, to: '"awaiting approval"'}
          - {offer: [approve, reject], by: referee}
  approve:
    label: Approve the design
    do: [{set: unit.design, to: '"approved"'}, {set: unit.place, to: force.home}]
  reject:
    label: Reject the design
    do: [{if: unit.active, add: unit.cost, to: force.credits}, {remove: unit}]
  copy:
    label: Build a sister ship
    help: A design that was approved needs no second approval.
    asks:
      # It asks for a name, since no question offers a ship that is fighting.
      model: {label: Own design, type: text, from: (force.units where it.design = "approved").name}
      called: {label: Its name, type: text, optional: yes}
    needs: [{that: count(force.units where it.design = "approved") > 0, else: You have no approved design.}]
    cost: {credits: sum((force.units where it.name = model).cost)}
    do:
      - {let: original, be: first(force.units where it.name = model)}
      - {create: "{original.kind}", name: '{if(called = none, original.name, called)}', at: force.home}
      - {set: new.type, to: original.type}
      - {set: new.class, to: original.class}
      - {set: new.shield, to: original.shield}
      - {set: new.hull, to: original.hull}
      - {set: new.agility, to: original.agility}
      - {set: new.cost, to: original.cost}
      - {set: new.weapons, to: original.weapons}
      - {set: new.shield_stops_missiles, to: original.shield_stops_missiles}
      - {set: new.design, to: original.design}
  sell:
    label: Sell a ship
    help: It fetches a share of its cost, less its repair bill.
    asks:
      ship: {label: Ship, type: unit, from: force.units where it.design != "awaiting approval"}
    do:
      - {add: "max(0, ship.cost * campaign.resale / 100 - ship.bill)", to: force.credits}
      - {remove: ship}
  give_credits:
    label: Give credits
    asks:
      friend: {label: Recipient, type: force, from: forces where it != force and not it.by_computer}
      amount: {label: Credits, least: 1, most: force.credits, help: They leave your purse at once.}
    cost: {credits: amount}
    do: [{add: amount, to: friend.credits}]
  give_ship:
    label: Give a ship
    asks:
      ship: {label: Ship, type: unit, from: force.units where it.design != "awaiting approval"}
      friend: {label: Recipient, type: force, from: forces where it != force and not it.by_computer}
    do: [{set: ship.force, to: friend}]
battles:
  played_as: space-combat
  brings: force.units where it.ready and (place = none or it.place = place)
  reserves: force.units where it.ready and not force.by_computer and (it.place = place or place in it.routes)
  asks:
    fate: {label: Fate, type: text, choices: [flying, destroyed, paralysed], per: battle.fielded}
    hull_left: {label: Hull left, per: battle.fielded, when: no}
    hull_lost: {label: Hull lost in all, per: battle.fielded, most: unit.hull}
    credits: {label: Bounty, most: sum(battle.opponents.units.cost) * campaign.bounty_percent / 100}
    insurance: {label: Insurance, most: sum(battle.fielded.cost) * campaign.insurance_percent / 100}
  after:
    - {let: wrecks, be: battle.fielded where it.fate = "destroyed"}
    - if: battle.result = "win"
      then: [{add: 1, to: force.wins}, {note: Bounty, add: battle.credits, to: force.credits}]
    - {note: Insurance, add: "min(battle.insurance, sum(wrecks.cost) * campaign.insurance_percent / 100)", to: force.credits}
    - {remove: wrecks}
    - each: battle.fielded
      do:
        - {set: unit.damage, to: "min(max(unit.damage, unit.hull_lost), unit.hull - 1)"}
        - {if: unit.fate = "paralysed", set: unit.paralysed, to: yes}
        - if: battle.place != none and unit.place != battle.place
          then: [{set: unit.place, to: battle.place}, {set: unit.moved, to: yes}]
standings: [force.worth, force.wins]
awards: {Most battles won: force.wins}
