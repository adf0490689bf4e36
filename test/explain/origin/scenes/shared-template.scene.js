// --variation rerun
const GOBLIN = { stats: { hp: 100 } };
const stats = { gamesPlayed: 0 };

export default {
  steps: [30],
  layout: 'f64',
  create() {
    stats.gamesPlayed++;
    const goblin = { ...GOBLIN };
    return {
      step() {
        goblin.stats.hp -= 1; // here
      },
      transforms(out) {
        out.add2d(0, goblin.stats.hp, 0, 0);
      },
    };
  },
};
