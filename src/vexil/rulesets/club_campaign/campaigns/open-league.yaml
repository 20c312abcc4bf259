name: Open league
text: |-
  Play whom you like, when you like, and report the result: the most points win.

  Arrange a game with any other player, or send a challenge. Afterwards either of you reports it, and the other confirms. Only your first few games of each week score, so nobody wins by free time alone.

  A fully painted army earns a bonus in every game that scores. For an escalation league, let the armies grow each week.
words: {force: player, forces: players, round: week, rounds: weeks}
values:
  campaign:
    weeks: {label: Weeks in the season, start: 6, least: 1, most: 520, ask: yes}
    win: {label: Points for a win, start: 3, ask: yes}
    draw: {label: Points for a draw, start: 1, ask: yes}
    loss: {label: Points for a loss, start: 0, ask: yes}
    cap: {label: Games that score each week, start: 3, least: 1, ask: yes}
    painted: {label: Bonus for a painted army, start: 1, least: 0}
    first_size: {label: Army size in the first week, start: 1000, least: 0}
    growth: {label: Army growth each week, start: 0, least: 0}
    size: {label: Army size, is: campaign.first_size + campaign.growth * (round - 1)}
    days: {label: Days to play, start: 7, least: 0, most: 365, help: "With 0, there is no deadline."}
    confirm_days: {label: Days to confirm a report, start: 3, least: 0, most: 365}
  force:
    points: {label: Points}
    games: {label: Games}
    wins: {label: Wins}
    this_week: {label: Games this week, reset: round}
    painted: {label: Games with a painted army}
rounds: campaign.weeks
phases:
  - {name: Games, days: campaign.days, wait: no, battles: [report, challenge]}
battles:
  confirm_days: campaign.confirm_days
  briefing: ["Army size: {campaign.size} points."]
  asks:
    painted: {label: Fully painted army, type: flag}
  after:
    - {add: 1, to: force.games}
    - {add: 1, to: force.this_week}
    - {if: battle.result = "win", add: 1, to: force.wins}
    - {if: battle.painted, add: 1, to: force.painted}
    - if: force.this_week <= campaign.cap
      then:
        - {if: battle.result = "win", add: campaign.win, to: force.points}
        - {if: battle.result = "draw", add: campaign.draw, to: force.points}
        - {if: battle.result = "loss", add: campaign.loss, to: force.points}
        - {if: battle.painted, add: campaign.painted, to: force.points}
      else:
        - {say: "{force} is past the limit on games that score, so this one gives no points."}
standings: [force.points, force.wins]
awards: {Keenest player: force.games, Best turned out: force.painted}
