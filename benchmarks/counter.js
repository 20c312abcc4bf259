// The same counter in boardgame.io. Prints, as JSON, the best CPU seconds for its moves and for their replay.
const { Client } = require("boardgame.io/client");
const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");

const [moves, games] = process.argv.slice(2).map(Number);
const game = { setup: () => ({ count: 0 }), moves: { increment: ({ G }) => void G.count++ } };
const best = { moves: Infinity, replay: Infinity };

function timed(name, job) {
  const before = process.cpuUsage();
  const count = job();
  const { user, system } = process.cpuUsage(before);
  if (count !== moves) throw new Error(`${name} counted to ${count}`);
  best[name] = Math.min(best[name], (user + system) / 1e6);
}

for (let round = 0; round < games; round++) {
  const client = Client({ game, numPlayers: 1, debug: false });
  client.start();
  timed("moves", () => {
    for (let move = 0; move < moves; move++) client.moves.increment();
    return client.getState().G.count;
  });
  const reducer = CreateGameReducer({ game });
  timed("replay", () => client.getState().log.reduce((state, { action }) => reducer(state, action), InitializeGame({ game, numPlayers: 1 })).G.count);
}
console.log(JSON.stringify(best));
