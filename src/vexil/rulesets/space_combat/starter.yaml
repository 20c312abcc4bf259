# A space battle. Play it with `vexil run FILE`; `vexil rules space-combat` lists the rules and options.
ruleset: space-combat
title: Ambush at the gate
options:
  reinforcement_minutes: 30
setup:
  location: Outer gate
  opened_at: 2026-03-01T20:00:00Z
  say: Two sparks drift out of the gate.
  ships:
    # Two sides, each with a ship or more. A weapon's category is light, heavy or missile.
    - {name: Lance, player: ana, side: empire, type: escort, class: Cobra,
       shield: 1, hull: 8, agility: 3, cost: 400,
       weapons: [{category: light, count: 3, force: 2},
                 {category: missile, count: 2, force: 3, ammo: 4}]}
    # A line may also have a name, `ion: true`, `shielded: true` and `versus: {cruiser: 0.5}`.
    - {name: Fang, player: bob, side: chaos, type: escort, class: Infidel,
       shield: 2, hull: 14, agility: 3, cost: 500,
       weapons: [{category: heavy, count: 1, force: 5}]}
orders:
  # One target for each kind of gun, and one for each missile. `null` holds a missile.
  - {by: ana, do: fire, ship: Lance, light: Fang, missiles: [Fang, null], say: "Open fire!"}
  - {by: bob, do: fire, ship: Fang, heavy: Lance}
  # Vexil rolls. To use your own dice, add `dice: [4, 6, 1, 3, 5]`.
  - {by: referee, do: resolve}
# Optional: values of the final position, which `vexil run` checks.
expect:
  round: 2
  ships.Lance.working.missile: 2
