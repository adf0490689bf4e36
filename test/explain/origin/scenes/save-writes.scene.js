// --variation restore
export default {
  steps: [40],
  layout: 'f64',
  create() {
    let queue = [3, 1, 2],
      total = 0;
    return {
      step() {
        total = ((total * 2) % 101) + queue[0];
      },
      readings: () => ({ total }),
      save() {
        queue.sort(); // here
        return { queue, total };
      },
      restore(saved) {
        ({ queue, total } = saved);
      },
    };
  },
};
