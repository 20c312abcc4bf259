name: Ladder
text: |-
  Challenge somebody a little above you, and take their rung if you win.

  The loser, and everybody between you, moves down one rung. A draw, or a win for the higher player, changes nothing. You can be in one challenge at a time, and a latecomer starts at the foot.

  Stay away too long and you slip below the player under you. Whoever is on top when the season closes wins.
words: {force: player, forces: players, round: week, rounds: weeks}
values:
  campaign:
    weeks: {label: Weeks in the season, start: 10, least: 1, most: 520, ask: yes}
    reach: {label: Rungs that a challenge can reach, start: 3, least: 1, ask: yes}
    patience: {label: Weeks without a game before slipping, start: 3, least: 1, ask: yes}
    lots: {label: Draw the starting order by lot, type: flag, start: yes, ask: yes}
    days: {label: Days to play, start: 7, least: 0, most: 365, help: "With 0, there is no deadline."}
    confirm_days: {label: Days to confirm a report, start: 3, least: 0, most: 365}
  force:
    rung: {label: Rung, help: Rungs are counted from the foot of the ladder.}
    idle: {label: Weeks without a game}
    games: {label: Games}
    climbed: {label: Rungs climbed}
start:
  - note: Everybody gets a rung, from the top down.
    repeat: count(forces)
    do:
      - {let: waiting, be: forces where it.rung = 0}
      - {let: next, be: "if(campaign.lots, pick(waiting), first(waiting))"}
      - {set: next.rung, to: count(waiting)}
rounds: campaign.weeks
phases:
  - name: Challenges
    days: campaign.days
    wait: no
    first: [{add: 1, to: forces.idle}]
    battles: [challenge]
    last:
      - note: Whoever has stayed away too long swaps rungs with an active player just below.
        each: sort(forces where it.idle >= campaign.patience, it.rung)
        do:
          - {let: next, be: "last(sort(forces where it.rung < force.rung, it.rung))"}
          - if: next != none and next.idle < campaign.patience
            then:
              - {let: height, be: force.rung}
              - {set: force.rung, to: next.rung}
              - {set: next.rung, to: height}
battles:
  confirm_days: campaign.confirm_days
  needs:
    - {that: opponent.rung >= force.rung, else: You can only challenge upwards.}
    - {that: force.rank - opponent.rank <= campaign.reach, else: That player is too far above you.}
    - {that: count(force.pending) = 0 and count(opponent.pending) = 0, else: One of you already has a challenge to play.}
  after:
    - {add: 1, to: force.games}
    - {set: force.idle, to: 0}
    - note: A winner from below takes the loser's rung, and those in between move down.
      if: battle.result = "win" and battle.opponent.rung >= force.rung
      then:
        - {let: height, be: battle.opponent.rung}
        - {let: passed, be: forces where it != force and it.rung >= force.rung and it.rung <= height}
        - {take: 1, from: passed.rung}
        - {set: force.rung, to: height}
        - {add: count(passed), to: force.climbed}
standings: [force.rung]
awards: {Best climber: force.climbed, Keenest player: force.games}
