# Rules for random play alone. They use every part of the format, and make no sense as a campaign.
name: Everything
words: {force: band, unit: hand, place: field, round: moon}
values:
  campaign: {pot: {start: 3, decimals: 1}, log: {type: list}}
  force:
    gold: {start: 30, least: 0}
    fame: {}
    breath: {start: 2, reset: round}
    rival: {type: force}
    creed: {type: text, choices: [sun, moon], start: sun}
    size: {is: count(force.places) + count(force.units) / 2, decimals: 1}
    wins: {is: count(force.battles where it.result = "win")}
  unit: {price: {start: 5}, xp: {}, tired: {type: flag, reset: round}, scars: {type: list}}
  place: {rent: {start: 1}}
kinds: {unit: {scout: {price: 8}, knight: {price: 20}}, place: {farm: {rent: 3}, wood: {}}}
catalogues: {wares: {Rope: {price: 2}, Lamp: {price: 6, rare: yes}, Horse: {price: 25}}}
start: [{offer: [pledge], to: forces}]
rounds: 3
phases:
  - name: Plans
    orders: sealed
    days: 2
    acts: 3
    actions: [march, buy, hire]
    last: [{each: places where count(distinct(it.units.force)) > 1, do: [{battle: place.units.force, at: place}]}]
  - name: Rents
    first: [{each: forces.places, do: [{add: d3 * place.rent, to: place.owner.gold}]}, {add: 0.25, to: campaign.pot}]
  - {name: Council, when: round = 2, orders: in-turn, turn_order: 'sort(forces, it.rank)', acts: 1, actions: [drill, gift], battles: [challenge]}
  - {name: Games, when: round = 3, first: [{pair: swiss}]}
  - {name: Feuds, days: 3, wait: no, actions: [buy, gift, drill], battles: [report, challenge]}
actions:
  pledge: {asks: {creed: {type: text, choices: [sun, moon]}}, do: [{set: force.creed, to: creed}]}
  march:
    asks: {hand: {type: unit, once: yes}, goal: {type: place, from: hand.place.neighbours}, haste: {type: flag}}
    do: [{set: hand.place, to: goal}, {if: haste and d6 < 3, set: hand.tired, to: yes}]
  buy:
    asks: {ware: {type: row, of: wares}, bearer: {type: unit, when: ware.rare}}
    cost: {gold: ware.price}
    do: [{add: ware.name, to: bearer.scars}, {add: 1, to: force.fame}]
  hire: {asks: {hired: {type: row, of: kinds}}, limit: 1, cost: {gold: hired.price}, do: [{create: '{hired.name}', at: first(force.places)}]}
  drill: {asks: {pupils: {type: unit, many: yes, least: 1, most: 2}}, cost: {breath: 1}, do: [{add: 1, to: pupils.xp}]}
  gift:
    asks: {friend: {type: force}, amount: {least: 1, most: 5}, note: {type: text, optional: yes}}
    needs: [{that: friend != force, else: Choose another band.}]
    cost: {gold: amount}
    do: [{add: amount, to: friend.gold}, {say: '{force} to {friend}: {note}'}]
  rest: {cost: {gold: 4}, do: [{set: unit.tired, to: no}]}
  boast: {do: [{add: 1, to: force.fame}]}
  honour: {by: referee, limit: 1, asks: {hero: {type: unit}}, do: [{add: 2, to: hero.xp}]}
battles:
  limit: 2
  needs: [{that: force.rival != opponent, else: Not the same band twice running.}]
  confirm_days: 1
  briefing: ['{force} against {battle.opponents}.']
  asks: {size: {shared: yes, choices: [10, 20]}, down: {type: unit, many: yes}, kills: {per: force.units, most: 3}}
  after:
    - {set: force.rival, to: battle.opponent}
    - {if: battle.result = "win", then: [{run: spoils}]}
    - {each: force.units, do: [{add: unit.kills, to: unit.xp}]}
    - {each: battle.down, do: [{table: wounds}]}
  bye: [{add: 1, to: force.fame}]
routines:
  spoils: [{add: 2, to: force.fame}, {set: battle.place.owner, to: force}, {add: force.name, to: campaign.log}]
tables:
  wounds:
    die: d66
    rows:
      11-13: {text: Dead, do: [{remove: unit}]}
      14-16: {text: Turned, do: [{set: unit.force, to: battle.opponent}]}
      21-26: {text: Lame, do: [{add: {text: Lame}, to: unit.scars}]}
      31-36: {text: Shaken, do: [{offer: [rest, boast]}]}
      41-42: {text: Strange, do: [{task: 'Decide about {unit}.'}]}
      43+: Unhurt
  omens: {die: 2d6, rows: {2-6: {text: Bad, do: [{take: 1, from: force.fame}]}, 7+: Good}}
standings: [force.fame, {label: Size, is: force.size}]
awards: {Most wins: force.wins}
