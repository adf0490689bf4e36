// A card game on boardgame.io, played by its own random bot. It has no positions, only state.
import { RandomBot, Step } from 'boardgame.io/ai';
import { Client } from 'boardgame.io/client';

const SUITS = ['hearts', 'spades', 'clubs', 'diamonds'];
const DECK = SUITS.flatMap((suit) => Array.from({ length: 13 }, (_, rank) => ({ suit, rank })));
const enumerate = () => [{ move: 'draw' }, { move: 'roll' }];
const rules = {
  setup: ({ random }) => ({
    deck: random.Shuffle(DECK),
    players: [0, 1, 2].map(() => ({ hand: [], score: 0 })),
  }),
  turn: { maxMoves: 1 },
  moves: {
    draw: ({ G, playerID }) => void G.players[playerID].hand.push(G.deck.pop()),
    roll: ({ G, playerID, random }) => void (G.players[playerID].score += random.D6()),
  },
};

export default {
  steps: [1, 10, 50],
  create({ seed }) {
    const client = Client({ game: { ...rules, seed }, numPlayers: 3, debug: false });
    const bot = new RandomBot({ enumerate, seed });
    client.start();
    return { step: () => Step(client, bot), state: () => client.getState() };
  },
};
