name: Gang territories
text: |-
  Small gangs fight over territories, and their fighters gain scars and skills.

  Challenge another gang, and name the territory at stake: the winner takes it. Unclaimed territories go first, and a hideout is never at stake. Territories pay credits each cycle, which you spend on fighters, equipment and the doctor.

  After a battle, say who went out of action. Vexil rolls their injuries, hands out experience and rolls the advances. The gang with the most reputation at the end wins.
words: {force: gang, forces: gangs, unit: fighter, units: fighters, place: territory, places: territories, round: cycle, rounds: cycles}
opening:
  map: cards
  places_per_force: 4
  kinds: {Scrapyard: 3, Market: 2, Workshop: 2, Gambling den: 1, Shrine: 1}
  home: {kind: Hideout, places: 1}
  units:
    - {name: Boss, kind: Leader}
    - {name: Knuckles, kind: Champion}
    - {name: Sparrow, kind: Henchman}
    - {name: Rust, kind: Henchman}
    - {name: Pup, kind: Rookie}
values:
  campaign:
    cycles: {label: Cycles in the campaign, start: 6, least: 1, most: 100, ask: yes}
    days: {label: Days to play, start: 14, least: 0, most: 365, ask: yes, help: "With 0, there is no deadline."}
    battles: {label: Battles for each gang in a cycle, start: 2, least: 1, ask: yes}
    purse: {label: Credits for a win, start: 50, least: 0, ask: yes}
    consolation: {label: Credits for a draw or a loss, start: 20, least: 0}
    pip: {label: Credits for each pip of income, start: 10, least: 0}
    fame: {label: Fame for a win, start: 1, least: 0}
    lesson: {label: Experience for a battle, start: 1, least: 0}
    star: {label: Experience for the best fighter, start: 2, least: 0}
    advance: {label: Experience for an advance, start: 4, least: 1}
    raise: {label: Worth of an advance, start: 10, least: 0}
    fee: {label: Doctor's fee, start: 40, least: 0}
    most_fighters: {label: Most fighters in a gang, start: 15, least: 1}
    confirm_days: {label: Days to confirm a report, start: 3, least: 0, most: 365}
  force:
    credits: {label: Credits, start: 100, least: 0}
    fame: {label: Fame}
    reputation: {label: Reputation, is: force.fame + sum(force.places.prestige)}
    income: {label: Income dice, is: sum(force.places.income)}
    rating: {label: Rating, is: sum(force.units.cost)}
  unit:
    cost: {label: Worth, least: 0}
    xp: {label: Experience, least: 0}
    advances: {label: Advances, type: list}
    injuries: {label: Injuries, type: list}
    gear: {label: Gear, type: list}
    resting: {label: Misses the next battle, type: flag}
  place:
    income: {label: Income dice, start: 1, least: 0, most: 20}
    prestige: {label: Prestige, start: 1}
kinds:
  unit:
    Leader: {cost: 120}
    Champion: {cost: 90}
    Henchman: {cost: 50}
    Rookie: {cost: 25}
  place:
    Hideout: {income: 1, prestige: 0}
    Scrapyard: {income: 1, prestige: 1}
    Market: {income: 2, prestige: 1}
    Workshop: {income: 1, prestige: 2}
    Gambling den: {income: 3, prestige: 0}
    Shrine: {income: 0, prestige: 3}
catalogues:
  equipment:
    Blade: {cost: 10}
    Pistol: {cost: 15}
    Rifle: {cost: 30}
    Body armour: {cost: 35}
    Grenades: {cost: 40}
    Heavy weapon: {cost: 110}
rounds: campaign.cycles
phases:
  - name: Street fights
    days: campaign.days
    actions: [hire, equip, heal, dismiss]
    battles: [challenge]
  - name: Takings
    first:
      - {each: forces, do: [{add: "sum(dice(force.income, 6)) * campaign.pip", to: force.credits}]}
actions:
  hire:
    label: Hire a fighter
    asks:
      recruit: {label: Recruit, type: row, of: kinds, from: kinds where it.name != "Leader"}
      called: {label: Name, type: text, optional: yes}
    needs: [{that: count(force.units) < campaign.most_fighters, else: Your gang is full.}]
    cost: {credits: recruit.cost}
    do: [{create: "{recruit.name}", name: "{called}"}]
  equip:
    label: Buy equipment
    asks:
      fighter: {label: Fighter, type: unit}
      item: {label: Item, type: row, of: equipment}
    cost: {credits: item.cost}
    do: [{add: item.name, to: fighter.gear}, {add: item.cost, to: fighter.cost}]
  heal:
    label: Visit the doctor
    asks:
      fighter: {label: Fighter, type: unit, from: force.units where count(it.injuries) > 0}
      injury: {label: Injury, type: text, from: fighter.injuries}
    cost: {credits: campaign.fee}
    do: [{take: injury, from: fighter.injuries}]
  dismiss:
    label: Dismiss a fighter
    asks:
      fighter: {label: Fighter, type: unit, from: force.units where it.kind != "Leader"}
    do: [{remove: fighter}]
  improve:
    label: Choose an advance
    asks:
      gain: {label: Advance, type: text, from: options}
    do: [{add: gain, to: unit.advances}]
  promote:
    label: Choose a new leader
    asks:
      fighter: {label: Fighter, type: unit}
    needs: [{that: not ("Leader" in force.units.kind), else: Your gang has a leader.}]
    do: [{set: fighter.kind, to: {text: Leader}}]
battles:
  confirm_days: campaign.confirm_days
  limit: campaign.battles
  stake: if(count(places where it.owner = none) > 0, places where it.owner = none, opponent.places where it.kind != "Hideout")
  briefing: ["Your rating is {force.rating}, and your opponent's is {battle.opponent.rating}. The gang with the lower rating picks the scenario."]
  asks:
    down: {label: Out of action, type: unit, many: yes, from: force.units where not it.resting}
    best: {label: Best fighter, type: unit, from: force.units where not it.resting}
  after:
    - if: battle.result = "win"
      then:
        - {add: campaign.purse, to: force.credits}
        - {add: campaign.fame, to: force.fame}
        - {set: battle.place.owner, to: force}
      else: [{add: campaign.consolation, to: force.credits}]
    - {add: campaign.lesson, to: (force.units where not it.resting).xp}
    - {add: campaign.star, to: battle.best.xp}
    - {set: force.units.resting, to: no}
    - {each: battle.down, do: [{table: injuries}]}
    - each: force.units where it.xp >= campaign.advance
      do:
        - {take: campaign.advance, from: unit.xp}
        - {add: campaign.raise, to: unit.cost}
        - {table: advances}
    - {if: not ("Leader" in force.units.kind), offer: [promote]}
tables:
  injuries:
    label: Injuries
    die: d66
    rows:
      11-13: {text: Dead, do: [{remove: unit}]}
      14-16: {text: Bad leg, do: [{add: {text: "Movement -1"}, to: unit.injuries}, {set: unit.resting, to: yes}]}
      21-23: {text: Bad arm, do: [{add: {text: "Melee -1"}, to: unit.injuries}, {set: unit.resting, to: yes}]}
      24-26: {text: Lost eye, do: [{add: {text: "Shooting -1"}, to: unit.injuries}, {set: unit.resting, to: yes}]}
      31-33: {text: Shaken, do: [{add: {text: "Nerve -1"}, to: unit.injuries}]}
      34-46: {text: Laid up, do: [{set: unit.resting, to: yes}]}
      51-64: Only bruises
      65-66: {text: A hard lesson, do: [{add: d3, to: unit.xp}]}
  advances:
    label: Advances
    die: 2d6
    rows:
      2-4: {text: Hardened, do: [{add: {text: "Toughness +1"}, to: unit.advances}]}
      5-6: {text: Quick or bold, do: [{let: options, be: [{text: "Movement +1"}, {text: "Nerve +1"}]}, {offer: [improve]}]}
      7-9: {text: Deadly, do: [{let: options, be: [{text: "Melee +1"}, {text: "Shooting +1"}]}, {offer: [improve]}]}
      10-12: {text: A new skill, do: [{let: options, be: [{text: Dodge}, {text: Marksman}, {text: Brawler}, {text: Medic}]}, {offer: [improve]}]}
standings: [force.reputation, force.rating]
awards: {Richest gang: force.credits, Most territories: count(force.places)}
