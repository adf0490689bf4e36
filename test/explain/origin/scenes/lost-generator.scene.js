// --variation restore
class Dice {
  #state = 7;
  roll() {
    return (this.#state = (this.#state * 48271) % 2147483647) % 6; // here
  }
}

export default {
  steps: [60],
  layout: 'f64',
  create() {
    const dice = new Dice();
    const stats = { steps: 0, slowestMs: 0 };
    let world = { tick: 0, gold: 0 };
    return {
      step() {
        const start = Date.now();
        stats.steps++;
        if (++world.tick % 25 === 0) world.gold += dice.roll();
        stats.slowestMs = Math.max(stats.slowestMs, Date.now() - start);
      },
      state: () => world,
      save: () => world,
      restore(saved) {
        world = saved;
      },
    };
  },
};
