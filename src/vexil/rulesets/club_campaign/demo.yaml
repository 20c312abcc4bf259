# A gang campaign in its second cycle. Its dice differ on every server, so no order depends on a roll.
ruleset: club-campaign
title: The river wards
setup:
  opened_at: 2026-03-01T20:00:00Z
  say: The flood took the bridges and the watch. What is left of the wards goes to whoever can hold it.
  rules: gang-territories
  campaign: {advance: 5}
  forces:
    - name: Eels
      player: ana
      units:
        - {name: Mother Silt, kind: Leader, gear: [Pistol]}
        - {name: Pike, kind: Champion, gear: [Blade], xp: 1}
        - {name: Gudgeon, kind: Henchman}
        - {name: Loach, kind: Henchman}
        - {name: Elver, kind: Rookie}
    - name: Herons
      player: bob
      units:
        - {name: The Stilt, kind: Leader, gear: [Rifle]}
        - {name: Beak, kind: Champion}
        - {name: Bittern, kind: Henchman, injuries: ["Movement -1"]}
        - {name: Egret, kind: Henchman}
        - {name: Chick, kind: Rookie}
    - name: Lamplighters
      player: cleo
      units:
        - {name: Old Wick, kind: Leader, gear: [Grenades]}
        - {name: Tallow, kind: Champion}
        - {name: Soot, kind: Henchman}
        - {name: Spark, kind: Rookie}
    - name: Mudlarks
      player: dan
      units:
        - {name: Captain Dredge, kind: Leader, gear: [Body armour]}
        - {name: Hook, kind: Champion}
        - {name: Barnacle, kind: Henchman}
        - {name: Limpet, kind: Henchman}
  places:
    - {name: The sluice, kind: Hideout, owner: Eels}
    - {name: The belfry, kind: Hideout, owner: Herons}
    - {name: The gasworks, kind: Hideout, owner: Lamplighters}
    - {name: The hulk, kind: Hideout, owner: Mudlarks}
    - {name: Fish market, kind: Market}
    - {name: Ropewalk, kind: Workshop}
    - {name: Drowned chapel, kind: Shrine}
    - {name: Breakers' yard, kind: Scrapyard}
    - {name: The Lucky Oar, kind: Gambling den}
    - {name: Tannery, kind: Workshop}
    - {name: Night bazaar, kind: Market}
orders:
  - {by: bob, do: act, force: Herons, action: equip, with: {fighter: Beak, item: Rifle}, at: 2026-03-02T19:00:00Z}
  - {by: ana, do: challenge, force: Eels, opponent: Herons, place: Fish market, say: The catch is ours. It always was.}
  - {by: bob, do: accept, battle: 1}
  - {by: cleo, do: challenge, force: Lamplighters, opponent: Mudlarks, place: Drowned chapel}
  - {by: dan, do: accept, battle: 2}
  - by: ana
    do: report
    battle: 1
    at: 2026-03-05T22:30:00Z
    sides: {Eels: {result: win, best: Pike, down: [Elver]}, Herons: {best: Beak, down: [Egret, Chick]}}
  - {by: bob, do: confirm, battle: 1, say: Enjoy the smell.}
  - by: dan
    do: report
    battle: 2
    at: 2026-03-12T22:00:00Z
    sides: {Lamplighters: {result: win, best: Old Wick, down: [Spark]}, Mudlarks: {best: Hook, down: [Limpet]}}
  - {by: cleo, do: confirm, battle: 2}
  - {by: referee, do: end_phase, at: 2026-03-15T19:00:00Z}
  - {by: dan, do: act, force: Mudlarks, action: hire, with: {recruit: Henchman, called: Cockle}}
  - {by: dan, do: challenge, force: Mudlarks, opponent: Eels, place: Ropewalk, at: 2026-03-16T18:00:00Z}
  - {by: ana, do: accept, battle: 3}
  - {by: bob, do: challenge, force: Herons, opponent: Lamplighters, place: The Lucky Oar, say: Double or nothing.}
  - {by: cleo, do: accept, battle: 4}
  - by: dan
    do: report
    battle: 3
    at: 2026-03-19T22:15:00Z
    sides: {Mudlarks: {result: win, best: Hook, down: [Barnacle]}, Eels: {best: Pike, down: [Loach]}}
  - {by: ana, do: confirm, battle: 3}
  - {by: cleo, do: challenge, force: Lamplighters, opponent: Eels, place: Tannery, at: 2026-03-20T18:00:00Z}
