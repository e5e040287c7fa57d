// boardgame.io with a toy whose state is as large as a view of Gamble Chess, and which has next to no rules.
// node server.cjs PORT memory | flatfile FOLDER | postgres URL
const { FlatFile, Server } = require("boardgame.io/server");

const SQUARES = [..."abcdefgh"].flatMap((file) => [1, 2, 3, 4, 5, 6, 7, 8].map((rank) => file + rank));
const MOVES_PER_TURN = 4;
const MOVES_PER_GAME = 400;

const side = () => ({
  money: 5,
  reserve: { P: 1 },
  captured: { N: 1 },
  hand: [3, 7],
  supply: { K: 1, Q: 1, R: 2, B: 2, N: 2, P: 6 },
});

function step({ G, playerID, random }, choice) {
  const occupied = Object.keys(G.board);
  const from = occupied[choice % occupied.length];
  const free = SQUARES.filter((square) => !G.board[square]);
  const to = free[choice % free.length];
  const own = G.sides[playerID];
  if (G.moves % MOVES_PER_TURN === 0) {
    G.board[to] = G.board[from];
    delete G.board[from];
  } else if (G.moves % MOVES_PER_TURN === 1) {
    own.hand[choice % 2] = random.Die(10);
  } else {
    own.money = choice % 20;
  }
  G.moves += 1;
}

const toy = {
  name: "toy",
  deltaState: true,
  setup: () => ({
    board: Object.fromEntries([..."KQRBNPPPkqrbnppp"].map((piece, index) => [SQUARES[index * 4], piece])),
    traitor: { at: "d4", owner: "black", value: 1 },
    sides: [side(), side()],
    deck: Array.from({ length: 30 }, (_, index) => (index % 10) + 1),
    discards: [1, 4, 4, 9],
    options: { unlimited_supply: false, second_option: false, third_option: false },
    fairness: { commitment: "9f".repeat(32), entropy: ["x".repeat(22), "y".repeat(22)] },
    moves: 0,
  }),
  moves: { step: { move: step, client: false } },
  turn: { minMoves: MOVES_PER_TURN, maxMoves: MOVES_PER_TURN },
  endIf: ({ G }) => (G.moves === MOVES_PER_GAME ? { draw: true } : undefined),
  playerView: ({ G: { deck, sides, ...open }, playerID }) => ({
    ...open,
    deckSize: deck.length,
    sides: sides.map((each, seat) =>
      String(seat) === playerID ? each : { ...each, hand: each.hand.length },
    ),
  }),
};

const [port, store, place] = process.argv.slice(2);
const stores = {
  memory: () => undefined,
  flatfile: () => new FlatFile({ dir: place }),
  postgres: () => new (require("bgio-postgres").PostgresStore)(place, { logging: false }),
};
Server({ games: [toy], db: stores[store](), origins: [] }).run({
  port: { port: Number(port), host: "127.0.0.1" },
});
