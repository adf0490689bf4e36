// --variation jobs
export default {
  steps: [60],
  layout: 'f64',
  create({ job }) {
    const unit = { x: 0, target: 0 };
    let tick = 0;
    const stats = { pending: 0 };
    return {
      step() {
        if (tick++ % 10 === 0) {
          stats.pending++;
          job(() => tick * 2).then((target) => {
            stats.pending--;
            unit.target = target; // here
          });
        }
        unit.x += Math.sign(unit.target - unit.x);
      },
      transforms(out) {
        out.add2d(0, unit.x, 0, 0);
      },
    };
  },
};
