// --variation restore. The store sorts keys, and the sim walks them in order.
export default {
  steps: [60],
  layout: 'f64',
  create() {
    let game = { pot: 1, players: { zoe: 1, adam: 2, mia: 3 } };
    return {
      step() {
        const names = Object.keys(game.players); // here
        for (const name of names) {
          game.pot = (game.pot * 31 + game.players[name]) % 1009;
        }
      },
      transforms(out) {
        out.add2d('pot', game.pot, 0, 0);
      },
      save: () => ({ pot: game.pot, players: Object.entries(game.players).sort() }),
      restore({ pot, players }) {
        game = { pot, players: Object.fromEntries(players) };
      },
    };
  },
};
