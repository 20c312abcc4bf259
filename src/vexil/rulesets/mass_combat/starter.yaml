# A pitched battle. Play it with `vexil run FILE`; `vexil rules mass-combat` lists the rules and options.
ruleset: mass-combat
title: The ford at Harrow Mill
setup:
  armies:
    # Two armies. One with no player is run by the game master.
    - name: Crown
      player: ana
      strategy: 2
      units:
        # A unit needs only a name and men. These are all the fields that it may have.
        - {name: Knights, men: 50, base: 6, weapons: heavy, armour: heavy, quality: good, experience: normal,
           mobility: mounted, morale: veteran, initiative: 2, leader: {name: Aymar, command: 2}}
        - {name: Spears, men: 100}
    - name: Rebels
      units:
        - {name: Outlaws, men: 90, experience: veteran, leader: {name: Maud, command: 3}}
        - {name: Millers, men: 120, weapons: light, experience: militia}
        - {name: Poachers, men: 30, armour: none, mobility: unburdened}
  characters:
    - {name: Isolde, player: cid, unit: Spears, leads: true, command: 2}
orders:
  # An hour, step by step. Vexil rolls; to use your own dice, add `dice: [7, 4]` to an order.
  - {by: referee, do: initiative}
  - {by: referee, do: auto_engage}
  - {by: cid, do: attitude, character: Isolde, attitude: aggressive}
  - {by: referee, do: event, character: Isolde, event: surrounded, outcome: success}
  - {by: cid, do: act, character: Isolde, action: bold-attack, say: "With me, to the far bank!"}
  - {by: referee, do: outcome, character: Isolde, outcome: success}
  - {by: referee, do: tactics, character: Isolde, result: success}
  - {by: referee, do: fight}
  - {by: referee, do: end_turn}
  # The rest of the day in one order. Without `wait: false` it would stop for Isolde's attitude.
  - {by: referee, do: play_day, wait: false}
# Optional: values of the final position, which `vexil run` checks.
expect:
  day: 1
