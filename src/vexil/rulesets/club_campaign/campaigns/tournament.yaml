name: Tournament
text: |-
  Vexil pairs everybody each round, by the Swiss system or as a round robin.

  In a Swiss tournament you meet somebody with about as many points as you. In a round robin you meet everybody once. With an odd number of players, one has a bye each round.

  Report your result with the victory points that each of you scored at the table. The next round is paired as soon as every result is in.
words: {force: player, forces: players, round: round, rounds: rounds}
values:
  campaign:
    system: {label: Pairing, type: text, choices: [Swiss, Round robin], start: Swiss, ask: yes}
    length: {label: Swiss rounds, start: 4, least: 1, most: 50, ask: yes, help: A round robin lasts until everybody has met.}
    win: {label: Points for a win, start: 3, ask: yes}
    draw: {label: Points for a draw, start: 1, ask: yes}
    loss: {label: Points for a loss, start: 0}
    bye: {label: Points for a bye, start: 3}
    size: {label: Army size, start: 2000, least: 0, ask: yes}
    confirm_days: {label: Days to confirm a report, start: 3, least: 0, most: 365}
    full: {label: Rounds for everybody to meet, is: 2 * ceiling(count(forces) / 2) - 1}
  force:
    points: {label: Points}
    opposition: {label: Opponents' points, is: sum(force.battles.opponents.points)}
    scored: {label: Victory points scored}
    conceded: {label: Victory points conceded}
    difference: {label: Victory point difference, is: force.scored - force.conceded}
rounds: if(campaign.system = "Swiss", min(campaign.length, campaign.full), campaign.full)
phases:
  - name: Games
    first:
      - {if: campaign.system = "Swiss", then: [{pair: swiss}], else: [{pair: round-robin}]}
battles:
  confirm_days: campaign.confirm_days
  briefing: ["Army size: {campaign.size} points."]
  asks:
    score: {label: Victory points, most: 100000}
  after:
    - {if: battle.result = "win", add: campaign.win, to: force.points}
    - {if: battle.result = "draw", add: campaign.draw, to: force.points}
    - {if: battle.result = "loss", add: campaign.loss, to: force.points}
    - {add: battle.score, to: force.scored}
    - {add: battle.other.score, to: force.conceded}
  bye:
    - {add: campaign.bye, to: force.points}
standings: [force.points, force.opposition, force.difference]
awards: {Highest scorer: force.scored}
