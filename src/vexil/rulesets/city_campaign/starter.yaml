# A city campaign. Play it with `vexil run FILE`; `vexil rules city-campaign` lists the rules and options.
ruleset: city-campaign
title: The fall of Port-Seuil
options:
  turn_hours: 72
setup:
  # port-seuil, pont-cendre, the path of your own city's file, or the city itself.
  map: port-seuil
  opened_at: 2026-03-01T20:00:00Z
  armies:
    # They act in this order. Without `holds`, an army starts in its faction's sector, or a random one.
    - {name: Cadians, player: ana, faction: cadian-90th}
    - {name: Cult, player: bob, faction: renegades, holds: [hab-gamma, laboratorium]}
orders:
  # A turn is advance, fortify, detonate or pass.
  - {by: ana, do: advance, army: Cadians, sector: arsenal}
  - {by: bob, do: advance, army: Cult, sector: arsenal, say: "The guns will be ours."}
  # The arsenal is now contested. Other orders are given at any time.
  - {by: ana, do: deploy, army: Cadians, unit: First platoon, sector: arsenal}
  - {by: ana, do: agree, sector: arsenal, points: 1000}
  # Vexil rolls. To use your own die, add `dice: [4]`.
  - {by: bob, do: roll, army: Cult, sector: arsenal, effect: laboratorium}
  # One player reports (`winner: null` is a draw), and an opponent confirms.
  - {by: ana, do: report, sector: arsenal, winner: Cadians}
  - {by: bob, do: confirm, sector: arsenal}
  - {by: ana, do: award, army: Cadians, unit: First platoon, experience: 50}
# Optional: values of the final position, which `vexil run` checks.
expect:
  sectors.arsenal.holder: Cadians
  armies.Cadians.points: 4
