ruleset: space-combat
title: The toll at Veiled Gate
setup:
  location: Veiled Gate
  opened_at: 2026-03-01T20:00:00Z
  say: The convoy's escort drops out of the gate, and finds three dark hulls lying across the lane.
  ships:
    - {name: Steadfast, player: Ana, side: Concord, type: cruiser, class: Warden, shield: 4, hull: 26, agility: 2, cost: 1200,
       weapons: [{category: light, count: 4, force: 2}, {name: Spinal lance, category: heavy, count: 2, force: 5, versus: {fighter: 0.5}}]}
    - {name: Kestrel, player: Ana, side: Concord, type: escort, class: Talon, shield: 2, hull: 16, agility: 4, cost: 450,
       weapons: [{category: light, count: 2, force: 2}, {category: missile, count: 2, force: 3, ammo: 5}]}
    - {name: Black Tithe, player: Bruno, side: Corsairs, type: cruiser, class: Reaver, shield: 3, hull: 28, agility: 2, cost: 1100,
       weapons: [{category: heavy, count: 3, force: 4}, {category: missile, count: 1, force: 5, ammo: 3}]}
    - {name: Nettle, player: Bruno, side: Corsairs, type: escort, class: Thorn, shield: 2, hull: 14, agility: 4, cost: 500,
       weapons: [{name: Arc casters, category: light, count: 3, force: 3, ion: true}]}
    - {name: Jackdaw, player: Bruno, side: Corsairs, type: fighter, class: Shrike, shield: 1, hull: 7, agility: 5, cost: 200,
       weapons: [{category: light, count: 2, force: 2}]}
orders:
  - {by: Chiara, do: join, at: 2026-03-01T20:12:00Z, say: "Hold on, Steadfast. I am two minutes behind you.",
     ship: {name: Swift Reply, side: Concord, type: fighter, class: Dart, shield: 1, hull: 8, agility: 5, cost: 220,
            weapons: [{category: light, count: 2, force: 3}]}}
  - {by: Ana, do: fire, at: 2026-03-01T20:20:00Z, ship: Steadfast, light: Nettle, heavy: Black Tithe, say: "We pay no toll. Run out the lance."}
  - {by: Ana, do: fire, ship: Kestrel, light: Jackdaw, missiles: [Black Tithe, Black Tithe]}
  - {by: Chiara, do: fire, at: 2026-03-01T20:24:00Z, ship: Swift Reply, light: Nettle}
  - {by: Bruno, do: fire, at: 2026-03-01T20:41:00Z, ship: Black Tithe, heavy: Steadfast, missiles: [Kestrel], say: "Then we shall take it from your hold."}
  - {by: Bruno, do: fire, ship: Nettle, light: Steadfast, ion_at: heavy}
  - {by: Bruno, do: fire, ship: Jackdaw, light: Kestrel}
  - {by: clock, do: resolve}
  - {by: Chiara, do: fire, at: 2026-03-01T21:05:00Z, ship: Swift Reply, light: Black Tithe}
