// --variation restore
export default {
  steps: [60],
  layout: 'f64',
  create() {
    let units = [3, 1, 2].map((id) => ({ id, x: id })),
      tick = 0,
      cooldown = 0,
      shots = 0;
    return {
      step() {
        for (const unit of units) unit.x = unit.x + unit.id;
        if (++tick === 30) cooldown = 20;
        if (cooldown-- > 0) shots++; // here
      },
      transforms(out) {
        for (const id of [1, 2, 3]) out.add2d(id, units.find((unit) => unit.id === id).x, shots, 0);
      },
      save: () => ({ units: units.toSorted((a, b) => a.id - b.id), tick, shots }),
      restore(saved) {
        ({ units, tick, shots } = saved);
      },
    };
  },
};
