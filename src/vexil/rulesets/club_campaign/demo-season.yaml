# A fleet season in its first turn: one battle is settled, one waits against the pirates, and a design too.
ruleset: club-campaign
title: The Veil season
setup:
  opened_at: 2026-03-01T20:00:00Z
  say: The ore convoys sail again through the Veil. So do those who prey on them.
  rules: fleet-season
  campaign: {purse: 2400}
  forces:
    - {name: Home Fleet, player: ana}
    - {name: Free Traders, player: bob}
    - {name: Iron Choir, player: cleo}
  places:
    - {name: Port Meridian, kind: Starbase, owner: Home Fleet, borders: [Outer gate, The Veil]}
    - {name: Bazaar, kind: Starbase, owner: Free Traders, borders: [Outer gate, Cinder]}
    - {name: The Anvil, kind: Starbase, owner: Iron Choir, borders: [Cinder, The Veil]}
    - {name: Outer gate, kind: Deep space, borders: [Cinder]}
    - {name: Cinder, kind: Mining world}
    - {name: The Veil, kind: Mining world, borders: [Outer gate, Cinder]}
orders:
  - {by: ana, do: act, force: Home Fleet, action: buy, with: {model: Cruiser, called: Resolute}}
  - {by: ana, do: act, force: Home Fleet, action: buy, with: {model: Corvette, called: Lance}}
  - {by: ana, do: act, force: Home Fleet, action: buy, with: {model: Corvette, called: Dart}}
  - {by: bob, do: act, force: Free Traders, action: buy, with: {model: Missile destroyer, called: Fair Price}}
  - {by: bob, do: act, force: Free Traders, action: buy, with: {model: Corvette, called: Haggler}}
  - {by: cleo, do: act, force: Iron Choir, action: buy, with: {model: Ion frigate, called: Canticle}}
  - {by: cleo, do: act, force: Iron Choir, action: buy, with: {model: Corvette, called: Psalm}}
  - {by: bob, do: act, force: Free Traders, action: move, with: {goal: Cinder, ships: [Fair Price, Haggler]}}
  - {by: cleo, do: act, force: Iron Choir, action: move, with: {goal: Cinder, ships: [Canticle, Psalm]}}
  - {by: cleo, do: act, force: Iron Choir, action: attack, with: {site: Cinder, enemy: Free Traders}, say: Cinder's ore is tithed.}
  - by: referee
    do: report
    battle: 1
    at: 2026-03-02T21:00:00Z
    sides:
      Iron Choir: {fate: {Psalm: destroyed}, hull_lost: {Canticle: 4}, insurance: 200}
      Free Traders: {result: win, hull_lost: {Fair Price: 6}, credits: 100}
  - {by: cleo, do: act, force: Iron Choir, action: repair, with: {ship: Canticle}}
  - {by: bob, do: act, force: Free Traders, action: design, with: {model: Corvette, called: Small Print, plating: 4, guns: [Torpedoes]}}
  - {by: ana, do: act, force: Home Fleet, action: move, with: {goal: The Veil, ships: [Resolute, Lance]}}
  - {by: ana, do: act, force: Home Fleet, action: attack, with: {site: The Veil, enemy: Pirates}, at: 2026-03-03T19:00:00Z, say: Heave to.}
