# Rules for random play alone. They use every way to hide something, and make no sense as a campaign.
name: Every secret
values:
  campaign: {doom: {secret: yes, start: 2}, year: {}}
  force:
    gold: {secret: yes, start: 20, least: 0}
    fame: {}
    plans: {type: list, secret: yes}
    chief: {type: unit}
    prey: {type: unit, secret: yes}
    wealth: {is: force.gold + sum(force.places.ore)}
    size: {is: count(force.units)}
    fate: {is: campaign.doom + force.fame}
  unit:
    xp: {}
    food: {secret: yes, start: 2, least: 0}
    origin: {type: place, secret: yes}
    wary: {is: 'count(unit.place.neighbours.units - unit.force.units) > 0'}
  place: {ore: {secret: yes, start: 1}, walls: {}}
kinds: {unit: {scout: {}, levy: {}}, place: {farm: {}, wood: {}}}
sight: force.units.place + ((force.units where it.kind = "scout").place.neighbours where it.kind != "wood")
start: [{each: forces, do: [{set: force.chief, to: first(force.units)}]}]
rounds: 2
phases:
  - name: Plans
    orders: sealed
    acts: 3
    first: [{each: units, do: [{set: unit.origin, to: unit.place}]}]
    actions: [march, raise, plot, hunt]
    last: [{clash: {origin: unit.origin, strength: 1 + unit.food, lead: 2}, do: [{set: unit.place, to: unit.origin}]}]
  - name: Upkeep
    first:
      - {add: d3, to: campaign.doom}
      - {add: 1, to: campaign.year}
      - {each: units, do: [{if: unit.food = 0, table: hunger}, {take: 1, from: unit.food}]}
      - {each: forces, do: [{let: luck, be: d6}, {add: luck + sum(force.places.ore), to: force.gold}, {say: '{force} holds {force.gold}.'}]}
  - {name: Deeds, acts: 2, actions: [march, raise, plot, hunt, dig, boast, spy], battles: [report, challenge]}
actions:
  march:
    asks: {hand: {type: unit, once: yes}, goal: {type: place, from: hand.place.neighbours}}
    needs: [{that: count(goal.units - force.units) < 2, else: '{goal.units} bar the way.'}]
    do: [{set: hand.place, to: goal}]
  raise: {asks: {site: {type: place}}, limit: 2, cost: {gold: 3}, do: [{create: levy, at: site}, {say: '{new} is raised.'}]}
  plot: {asks: {plan: {type: text}}, do: [{add: plan, to: force.plans}, {add: 1, to: force.fame}]}
  hunt:
    asks: {prey: {type: unit, from: units - force.units, once: yes}}
    do: [{set: force.prey, to: prey}, {add: 1, to: prey.xp}]
  dig: {asks: {mine: {type: place, from: force.places}}, do: [{add: d6, to: mine.ore}]}
  boast: {do: [{add: 1, to: force.fame}]}
  spy:
    asks: {mark: {type: force}}
    needs: [{that: mark.gold < 25}]
    do: [{say: '{mark} holds {mark.gold}.', to: force}]
  feed: {cost: {gold: 1}, do: [{add: 2, to: unit.food}]}
  whisper: {by: referee, limit: 1, asks: {ear: {type: force}, words: {type: text}}, do: [{say: '{words}', to: ear}]}
battles:
  limit: 2
  briefing: ['{force} has {force.gold}, against {battle.opponent.size}.']
  asks: {hurt: {type: unit, many: yes}, eaten: {per: force.units where it.place = place, most: unit.food}}
  after:
    - {if: battle.result = "win", then: [{add: 2, to: force.gold}, {set: battle.place.owner, to: force}]}
    - {each: force.units, do: [{take: unit.eaten, from: unit.food}]}
    - {each: battle.hurt, do: [{if: unit.xp > 0, then: [{set: unit.force, to: battle.opponent}], else: [{add: 1, to: unit.xp}]}]}
tables:
  hunger:
    die: d6
    rows:
      1: {text: '{unit} starves', do: [{remove: unit}]}
      2-3: {text: '{unit} begs', do: [{offer: [feed], to: unit.force}]}
      4+: {text: '{unit} forages', do: [{add: 2, to: unit.food}]}
standings: [force.fame, force.wealth]
awards: {Fame: force.fame, Size: force.size}
