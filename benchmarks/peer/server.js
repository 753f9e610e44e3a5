// The peer: a four-player draw-and-discard game with hidden racks, on boardgame.io's memory store.
const { Server } = require("boardgame.io/server");
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");

const game = {
  name: "rack",
  minPlayers: 4,
  maxPlayers: 4,
  playerView: PlayerView.STRIP_SECRETS,
  setup: ({ random }) => {
    const tiles = random.Shuffle(Array.from({ length: 106 }, (_, number) => number));
    const players = Object.fromEntries([0, 1, 2, 3].map((seat) => [seat, tiles.splice(0, 21)]));
    return { players, secret: { stock: tiles }, pockets: [null, null, null, null], drawn: false };
  },
  moves: {
    draw: ({ G, playerID }) => {
      if (G.drawn) return INVALID_MOVE;
      G.players[playerID].push(G.secret.stock.shift());
      G.drawn = true;
    },
    discard: ({ G, playerID, events }, index) => {
      if (!G.drawn || !(index in G.players[playerID])) return INVALID_MOVE;
      const [tile] = G.players[playerID].splice(index, 1);
      // The stock never runs out, so that a match lasts as long as the run.
      G.secret.stock.push(tile);
      G.pockets[playerID] = tile;
      G.drawn = false;
      events.endTurn();
    },
  },
};

const server = Server({ games: [game], origins: [] });
// Its `run` takes no address, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(Number(process.argv[2]));
