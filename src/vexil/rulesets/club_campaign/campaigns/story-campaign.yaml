name: Story campaign
text: |-
  Two sides fight through a story whose next chapter depends on who won the last.

  The Wardens hold a valley, and the Raiders have come to take it. In each chapter, play its mission against anybody of the other side. The side with more wins takes the chapter, and a die settles a tie. Every battle earns supplies, which buy a stratagem for the chapter in hand.

  The last chapter decides the war, and the most glorious commander of the winning side wins the campaign. To tell your own story, rewrite the chapters.
words: {force: commander, forces: commanders, round: chapter, rounds: chapters}
values:
  campaign:
    days: {label: Days to play, start: 14, least: 0, most: 365, ask: yes, help: "With 0, there is no deadline."}
    battles: {label: Battles for each commander in a chapter, start: 2, least: 1, ask: yes}
    size: {label: Army size, start: 1000, least: 0, ask: yes}
    win: {label: Glory for a win, start: 3}
    draw: {label: Glory for a draw, start: 1}
    supplies: {label: Supplies for a battle, start: 1, least: 0}
    confirm_days: {label: Days to confirm a report, start: 3, least: 0, most: 365}
    chapter: {label: Chapter, type: text, start: The ford}
    mission: {label: Mission, is: first(episodes where it.name = campaign.chapter).mission}
    lead: {label: The Wardens' lead in wins, reset: round}
  force:
    side: {label: Side, type: text, choices: [Wardens, Raiders], help: "Left empty, it is the smaller side."}
    story: {label: Story points}
    glory: {label: Glory}
    supplies: {label: Supplies, start: 1, least: 0}
    stratagem: {label: Stratagem, type: text, reset: round}
catalogues:
  episodes:
    The ford: {mission: Hold the middle of the table at the end., stakes: 1, wardens_win: The pursuit, raiders_win: The burning farms}
    The pursuit: {mission: The Raiders must get a third of their army off the far edge., stakes: 1, wardens_win: The war camp, raiders_win: The old bridge}
    The burning farms: {mission: Place three farms. Hold more of them at the end., stakes: 1, wardens_win: The old bridge, raiders_win: The last gate}
    The war camp: {mission: Slay the enemy general. The Wardens choose who goes first., stakes: 3}
    The old bridge: {mission: A river crosses the table. Hold its one bridge at the end., stakes: 3}
    The last gate: {mission: Hold the gate on the Wardens' edge. The Raiders choose who goes first., stakes: 3}
  stratagems:
    Scouts: {supplies: 1, effect: Redeploy one unit before the first turn.}
    Ambush: {supplies: 2, effect: One unit arrives from a side edge in your second turn.}
    Reinforcements: {supplies: 3, effect: Your army is a tenth larger.}
ends_when: campaign.chapter = none
phases:
  - name: Battles
    days: campaign.days
    first:
      - {each: forces, do: [{run: take_sides}]}
      - {table: scenes, at: campaign.chapter}
    actions: [prepare, join]
    battles: [report, challenge]
  - name: Outcome
    first:
      - {each: forces, do: [{run: take_sides}]}
      - {let: episode, be: first(episodes where it.name = campaign.chapter)}
      - note: The Wardens have more wins, or break a tie on a roll of 4 or more
        if: campaign.lead > 0 or campaign.lead = 0 and d6 >= 4
        then:
          - {say: The Wardens win this chapter.}
          - {add: episode.stakes, to: (forces where it.side = "Wardens").story}
          - {set: campaign.chapter, to: episode.wardens_win}
          - {if: campaign.chapter = none, say: "The Raiders scatter into the hills, and the valley's bells ring all night."}
        else:
          - {say: The Raiders win this chapter.}
          - {add: episode.stakes, to: (forces where it.side = "Raiders").story}
          - {set: campaign.chapter, to: episode.raiders_win}
          - {if: campaign.chapter = none, say: "The Wardens lay down their arms, and a new banner flies over the valley."}
actions:
  prepare:
    label: Prepare a stratagem
    help: It serves in all your battles of this chapter.
    asks:
      plan: {label: Stratagem, type: row, of: stratagems}
    limit: 1
    cost: {supplies: plan.supplies}
    do: [{set: force.stratagem, to: "\"{plan.name}: {plan.effect}\""}]
  join:
    label: Join the smaller side
    help: For a latecomer.
    needs: [{that: force.side = none, else: You already have a side.}]
    do: [{run: take_sides}]
battles:
  confirm_days: campaign.confirm_days
  limit: campaign.battles
  needs:
    - {that: force.side != none and opponent.side != none and force.side != opponent.side, else: You can only fight the other side.}
  briefing: ["{campaign.chapter}: {campaign.mission}", "Army size: {campaign.size} points.", "{force.stratagem}"]
  after:
    - {add: campaign.supplies, to: force.supplies}
    - {if: battle.result = "draw", add: campaign.draw, to: force.glory}
    - if: battle.result = "win"
      then:
        - {add: campaign.win, to: force.glory}
        - {if: force.side = "Wardens", then: [{add: 1, to: campaign.lead}], else: [{take: 1, from: campaign.lead}]}
routines:
  take_sides:
    - if: force.side = none
      then:
        - if: count(forces where it.side = "Wardens") <= count(forces where it.side = "Raiders")
          then: [{set: force.side, to: {text: Wardens}}]
          else: [{set: force.side, to: {text: Raiders}}]
    - {set: force.story, to: max((forces where it.side = force.side).story)}
    - {set: force.team, to: force.side}
tables:
  scenes:
    label: The story
    rows:
      The ford: Beacons burn along the border. The Raiders reach the river at dawn, and the Wardens stand in the shallows.
      The pursuit: Thrown back from the river, the Raiders run for the passes with the Wardens at their heels.
      The burning farms: The Raiders are across. Smoke rises from the farms, and the harvest is at stake.
      The war camp: The Wardens have found the Raiders' camp. One night attack could end the war.
      The old bridge: Both armies are worn out, and both need the old bridge before the snow.
      The last gate: Only the town is left. The Raiders bring up their ram.
standings: [force.story, force.glory]
awards: {Most glorious: force.glory}
