// --variation restore. The first step to differ is one that the rollback runs ahead.
export default {
  steps: [60],
  create() {
    let world = { tick: 0, hp: 100 };
    let frame = 0;
    return {
      step() {
        world.tick++;
        if (++frame % 25 === 0) world.hp -= 1; // here
      },
      state: () => world,
      save: () => world,
      restore(saved) {
        world = saved;
      },
    };
  },
};
