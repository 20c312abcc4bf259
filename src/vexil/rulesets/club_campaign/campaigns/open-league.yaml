name: Open league
text: Members arrange their own games, and report them. The most points win.
words: {force: player, forces: players, round: week, rounds: weeks}
values:
  campaign:
    weeks: {label: Weeks in the season, start: 6, least: 1, ask: yes}
    win: {label: Points for a win, start: 3, ask: yes}
    draw: {label: Points for a draw, start: 1, ask: yes}
  force:
    points: {label: Points}
    games: {label: Games}
rounds: campaign.weeks
phases:
  - {name: Games, days: 7, wait: no, battles: [report]}
battles:
  confirm_days: 3
  after:
    - {add: 1, to: force.games}
    - {if: battle.result = "win", add: campaign.win, to: force.points}
    - {if: battle.result = "draw", add: campaign.draw, to: force.points}
standings: [force.points]
