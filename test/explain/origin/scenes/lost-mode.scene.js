// --variation restore. The current state of a state machine is a function, which no snapshot holds.
export default {
  steps: [30],
  create() {
    let guard = { tick: 0, x: 0 };
    const patrol = () => (guard.x += 1);
    const chase = () => (guard.x += 3);
    let mode = patrol;
    return {
      step() {
        if (++guard.tick === 5) mode = chase;
        mode(); // here
      },
      state: () => guard,
      save: () => guard,
      restore(saved) {
        guard = saved;
        mode = patrol;
      },
    };
  },
};
