# A campaign in mid-course, with two battles pending.
ruleset: city-campaign
title: The ashes of Port-Seuil
setup:
  opened_at: 2026-03-01T20:00:00Z
  say: The landing fields burned for three nights. On the fourth, the Legion marched.
  armies:
    - {name: Cadian 90th, player: ana, faction: cadian-90th, colour: green}
    - {name: Black Legion, player: bob, faction: chaos-marines, colour: red}
    - {name: Order of the Martyr, player: cleo, faction: sisters, colour: blue}
    - {name: Ash Cult, player: dan, faction: renegades, colour: purple, holds: [old-town]}
orders:
  - {by: ana, do: advance, army: Cadian 90th, sector: arsenal, at: 2026-03-02T19:00:00Z}
  - {by: bob, do: advance, army: Black Legion, sector: generatorum}
  - {by: cleo, do: advance, army: Order of the Martyr, sector: memorial-gardens, say: "No heretic shall walk among our dead."}
  - {by: dan, do: advance, army: Ash Cult, sector: theatre}
  - {by: dan, do: deploy, army: Ash Cult, unit: The Flayed Choir, sector: theatre}
  - {by: dan, do: agree, sector: theatre, points: 750, scenario: Street by street}
  - {by: dan, do: report, sector: theatre, winner: Ash Cult, at: 2026-03-06T22:30:00Z}
  - {by: referee, do: confirm, sector: theatre}
  - {by: dan, do: award, army: Ash Cult, unit: The Flayed Choir, experience: 90}
  - by: dan
    do: recount
    battle: 1
    text: The militia held the balcony for four turns. The Choir came up through the orchestra pit.

  - {by: ana, do: advance, army: Cadian 90th, sector: emperor-mount, at: 2026-03-09T19:00:00Z}
  - {by: bob, do: advance, army: Black Legion, sector: laboratorium, say: "From the air, before the Sisters get there."}
  - {by: cleo, do: advance, army: Order of the Martyr, sector: hab-alpha}
  - {by: dan, do: advance, army: Ash Cult, sector: maccharius-avenue}

  - {by: ana, do: advance, army: Cadian 90th, sector: laboratorium, at: 2026-03-16T19:00:00Z}
  - {by: ana, do: deploy, army: Cadian 90th, unit: Fuego's Veterans, sector: laboratorium}
  - {by: ana, do: deploy, army: Cadian 90th, unit: Third platoon, sector: laboratorium}
  - {by: bob, do: deploy, army: Black Legion, unit: The Chosen, sector: laboratorium}
  - {by: bob, do: advance, army: Black Legion, sector: chaplains-quay}
  - {by: cleo, do: advance, army: Order of the Martyr, sector: orphanage}
  - {by: dan, do: advance, army: Ash Cult, sector: cooperative}
  - {by: ana, do: agree, sector: laboratorium, points: 1000}
  - {by: bob, do: report, sector: laboratorium, winner: Black Legion, at: 2026-03-20T22:30:00Z}
  - {by: ana, do: confirm, sector: laboratorium}
  - {by: ana, do: award, army: Cadian 90th, unit: Fuego's Veterans, experience: 60}
  - {by: ana, do: award, army: Cadian 90th, unit: Third platoon, lost: true}
  - {by: bob, do: award, army: Black Legion, unit: The Chosen, experience: 120}

  - {by: ana, do: advance, army: Cadian 90th, sector: crusade-boulevard, at: 2026-03-23T19:00:00Z}
  - {by: bob, do: advance, army: Black Legion, sector: refinery}
  - {by: cleo, do: fortify, army: Order of the Martyr, sector: orphanage}
  - {by: dan, do: fortify, army: Ash Cult, sector: theatre}

  - {by: ana, do: advance, army: Cadian 90th, sector: courthouse, at: 2026-03-30T19:00:00Z}
  - {by: bob, do: advance, army: Black Legion, sector: crusade-boulevard, say: "The road to the palace runs through you."}
  - {by: cleo, do: advance, army: Order of the Martyr, sector: cooperative}
  - {by: dan, do: pass, army: Ash Cult}
  - {by: ana, do: deploy, army: Cadian 90th, unit: Fuego's Veterans, sector: crusade-boulevard}
  - {by: bob, do: deploy, army: Black Legion, unit: The Chosen, sector: crusade-boulevard}
  - {by: bob, do: agree, sector: crusade-boulevard, points: 1500, scenario: Hold the barricades}
  - {by: bob, do: roll, army: Black Legion, sector: crusade-boulevard, effect: geysers}
  - {by: bob, do: plot, army: Black Legion, sector: crusade-boulevard, effect: geysers, note: "All along the tram line."}
  - {by: cleo, do: agree, sector: cooperative, points: 1000}
expect:
  turn: Cadian 90th
  round: 6
