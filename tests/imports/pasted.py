"""One small army, written for these tests as each app would export it."""

UNITS = [("Captain Orsa", 95, 1), ("Warden Squad", 180, 10), ("Siege Walker", 725, 1)]

APP = """Grey Watch (1,000 Points)

Watchers
Night Patrol (3 Detachment Points)
Incursion (1,000 Points)

CHARACTERS

Captain Orsa (95 Points)
  • Warlord
  • 1x Sabre
  • Enhancements: Old Medal

OTHER DATASHEETS

Warden Squad (180 Points)
  • 1x Warden Sergeant
     ◦ 1x Sabre
  • 9x Warden
     ◦ 9x Rifle
     ◦ 9x Knife

Siege Walker (725 Points)
  • 2x Siege cannon
  • 4x Flamer

Exported with App Version: v2.4.0 (1), Data Version: v925
"""

FORMS = {
    "app": APP,
    "app that bullets the first weapon": """Grey Watch (1000 points)
Watchers
Incursion (1000 points)
Captain Orsa (95 points)
  • 1x Sabre
    2x Pistol
Warden Squad (180 points)
  • 1x Watch beacon
  • 1x Elder
    • 1x Sabre
  • 9x Warden
    • 9x Rifle
      9x Knife
Siege Walker (725 points)
  • 2x Siege cannon
    4x Flamer
""",
    "French app": APP.replace("1,000", "1\u202f000")
    .replace("3 Detachment Points", "3 Points de Détachement")
    .replace("CHARACTERS", "PERSONNAGES")
    .replace("OTHER DATASHEETS", "AUTRES FICHES TECHNIQUES")
    .replace("Enhancements:", "Optimisations :"),
    "Italian app": APP.replace("1,000", "1.000")
    .replace("3 Detachment Points", "3 Punti Distaccamento")
    .replace("Points", "punti")
    .replace("Incursion", "Forza d’Attacco")
    .replace("CHARACTERS", "PERSONAGGI"),
    "tournament": """++++++++++++++++++++
+ FACTION KEYWORD: Watchers
+ TOTAL ARMY POINTS: 1000pts
+ WARLORD: Char1: Captain Orsa (95 pts)
+ ENHANCEMENT: Old Medal (15 pts)
+ NUMBER OF UNITS: 3
++++++++++++++++++++
Char1: 1x Captain Orsa (95 pts): Warlord, Sabre
Enhancement: Old Medal (+15 pts)
10x Warden Squad (180 pts)
• 1x Elder: Sabre
• 9x Warden: 9 with Rifle
1x Siege Walker (725 pts): 2x Siege cannon
""",
    "French tournament": """Points d'armée : 1000
== DETACHEMENT Veilleurs [1000pts] ==
Personnages 1 : [Meneur] Captain Orsa [95pts] Sabre (0)
--- Optimisations : Médaille (15)
Ligne 1 : 10 Warden Squad [180pts] 9 Fusil (0), 9 Couteau (0)
Véhicules 1 : Siege Walker [725pts]
""",
    "New Recruit": """Watchers - Grey Watch - [1000 pts]
# ++ Army Roster ++ [1000 pts]
Battle Size: Incursion (1000 Point limit)
## Character [95 pts]
Captain Orsa [95 pts]: Sabre
## Infantry [180 pts]
Warden Squad [180 pts]:
• 1x Elder: Sabre
• 9x Warden: Rifle
## Vehicle [725 pts]
Siege Walker [725 pts]: 2x Siege cannon
""",
    "BattleScribe": """++ Patrol Detachment 0CP (Watchers) [14 PL, 275pts] ++
+ Configuration +
Battle Size [6CP]: 2. Incursion (51-100 Total PL / 501-1000 Points)
+ HQ [5 PL, 95pts] +
Captain Orsa [5 PL, -1CP, 95pts]: Sabre [5pts]
+ Troops +
Warden Squad [9 PL, 180pts]
. 9x Warden [153pts]: 9x Rifle
. Elder [27pts]
. . Sabre [10pts]
++ Auxiliary Detachment (Watchers) [36 PL, 725pts] ++
Siege Walker [36 PL, 725pts]
. Turret: Siege cannon
++ Total: [50 PL, 1,000pts] ++
""",
    "regiments": """Grey Watch 1000/1500 pts
-----
Drops: 2
Wounds: 120
General's Regiment
Captain Orsa (95)
* General
10 x Warden Squad (180)**
Regiment 1
Siege Walker (725)
Faction Terrain
1 x Watchtower (0)
App: v1.36.0 (1) | Data: 466
""",
    "points below the name": """Army Name: Grey Watch
Points Limit: 1500 pts
Units
    Captain Orsa (General)
        Battlefield Role: Leader
        Enhancements
            Artefacts of Power: Old Medal
        Points Cost: 95 pts
    Warden Squad x10
        Reinforced: Once
        Points Cost: 180 pts
    Siege Walker
        Points Cost: 725 pts
Total Points: 1000 pts
""",
    "forum, with each unit's sum below it": """PERSONNAGES
Captain Orsa (80):
sabre (10), bouclier (5)
95 points.
BASES
10 Warden Squad (150)
musicien (30)
180 points.
Siege Walker
725 points.
TOTAL: 1000 points
""",
    "Old World Builder": """===
Grey Watch [1000 pts]
===
++ Characters [95 pts] ++
Captain Orsa [95 pts]
- Sabre
[Captain] M(4) WS(5) Ld(8)
++ Core Units [905 pts] ++
10 Warden Squad [180 pts]
- 2x Hounds
Siege Walker [725 pts]
""",
    "wargear before the points": """Grey Watch [1000 pts]
Captain Orsa, Sabre, General - 95
10 Warden Squad, Shields, Elder (champion) - 180
Siege Walker, Cannon, Crew - 725
""",
    "points first": "95 - Captain Orsa, Sabre\n180 - 10 Warden Squad, Shields\n725 - Siege Walker\n1000\n",
    "subtotals of its own": """Ma liste : 1000 points
L'état-major : 95 points
Captain Orsa : 95 points
Le gros de la troupe : 905 points
Warden Squad (10 figurines) : 180 points
Siege Walker : 725 points
Total : 1000 points
""",
    "bulleted": "Watch - 1000 pts\n- Captain Orsa 95p\n- Warden Squad x10 180pts\n- Siege Walker 725pts\n",
    "mixed": "1. Captain Orsa - 95\n2. 10x Warden Squad (180 pts)\n3. Siege Walker ..... 725\nTotal = 1000\n",
    "bare": "Captain Orsa 95\n10 Warden Squad 180\nSiege Walker 725\nTotal 1000\n",
}
