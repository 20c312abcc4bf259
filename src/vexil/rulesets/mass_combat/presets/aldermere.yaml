ruleset: mass-combat
title: The field of Aldermere
setup:
  say: Mist lifts off the mere. Across the water meadow, the clans have come down from the fells in the night.
  armies:
    - name: Host of the March
      strategy: 2
      units:
        - {name: Margrave's Lances, men: 60, weapons: heavy, armour: heavy, mobility: mounted, experience: veteran, initiative: 2,
           leader: {name: Margrave Odile, command: 3}}
        - {name: Tower Guard, men: 70, weapons: heavy, armour: heavy, quality: fine, experience: elite, mobility: burdened, initiative: -1,
           leader: {name: Castellan Brice, command: 2}}
        - {name: Aldermere Pikes, men: 120, armour: medium}
        - {name: Guild Crossbows, men: 80, quality: fine, initiative: 1}
        - {name: Border Riders, men: 50, weapons: light, mobility: mounted, experience: veteran, initiative: 4}
        - {name: Parish Levy, men: 160, weapons: light, armour: none, quality: poor, experience: militia, mobility: unburdened, initiative: -2}
    - name: Clans of the Fells
      strategy: 1
      units:
        - {name: Hearth Guard, men: 70, weapons: heavy, armour: medium, experience: elite, initiative: 1,
           leader: {name: Torvald Greymane, command: 4}}
        - {name: Red Axes, men: 90, weapons: heavy, armour: none, experience: veteran, mobility: unburdened, initiative: 3,
           leader: {name: Sigrun, command: 2}}
        - {name: Crag Spears, men: 130}
        - {name: Tarn Spears, men: 110, quality: poor}
        - {name: Pony Raiders, men: 60, weapons: light, mobility: mounted, initiative: 3}
        - {name: Stone Giants' Kin, men: 40, base: 7, weapons: heavy, morale: elite, initiative: -3}
        - {name: Shepherd Slings, men: 70, weapons: light, armour: none, experience: militia, mobility: unburdened, initiative: 2}
        - {name: Camp Followers, men: 90, base: 5, weapons: light, armour: none, quality: poor, experience: militia, initiative: -4}
