# A club's own campaign. The rules come first: a template's id such as open-league, a file's path, or
# written out as here. docs/club-campaign-rules.md is their reference.
ruleset: club-campaign
title: The river wards
setup:
  rules:
    name: Street crews
    words: {force: crew, unit: member, place: ward, round: week}
    # What is kept count of. With `is`, a formula works the value out.
    values:
      force: {coins: {start: 60, least: 0}, renown: {}, strength: {is: sum(force.units.wage)}}
      unit: {wage: {}, scars: {type: list}}
    kinds: {unit: {runner: {wage: 20}}}
    rounds: 4
    phases:
      - {name: Rents, first: [{each: forces.places, do: [{add: d6 * 5, to: place.owner.coins}]}]}
      - {name: Streets, days: 7, actions: [recruit], battles: [challenge]}
    actions:
      recruit: {cost: {coins: 20}, limit: 1, do: [{create: runner, for: force}]}
    battles:
      asks: {hurt: {type: unit, many: yes}}
      after:
        - if: battle.result = "win"
          then: [{add: 2, to: force.renown}, {set: battle.place.owner, to: force}]
        - {each: battle.hurt, do: [{table: injuries}]}
    tables:
      injuries:
        die: d6
        rows:
          1: {text: Gone for good, do: [{remove: unit}]}
          2-3: {text: A scar, do: [{add: {text: 'Scar from week {round}'}, to: unit.scars}]}
          4-6: Back on their feet
    standings: [force.renown, force.strength]
  forces:
    - {name: Eels, player: ana, units: [{name: Mother Silt, wage: 60}, {name: Pike, kind: runner}]}
    - {name: Herons, player: bob, units: [{name: The Stilt, wage: 60}]}
  places: [{name: Tannery, owner: Herons}, {name: Ferry}]
orders:
  - {by: bob, do: act, force: Herons, action: recruit}
  - {by: ana, do: challenge, force: Eels, opponent: Herons, place: Tannery}
  - {by: bob, do: accept, battle: 1}
  - {by: ana, do: report, battle: 1, sides: {Eels: {result: win}, Herons: {hurt: [runner]}}}
  - {by: bob, do: confirm, battle: 1}
expect:
  places.Tannery.owner: Eels
  forces.Eels.rank: 1
