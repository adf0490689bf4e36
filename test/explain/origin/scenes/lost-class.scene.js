// --variation restore
class Tank {
  x = 0;
}
export default {
  steps: [40],
  layout: 'f64',
  create() {
    let units = [new Tank(), { x: 0 }];
    return {
      step() {
        for (const unit of units) {
          if (unit instanceof Tank) unit.x += 1; // here
          unit.x += 1;
        }
      },
      transforms(out) {
        units.forEach(({ x }, id) => out.add2d(id, x, 0, 0));
      },
      save: () => units,
      restore(saved) {
        units = saved;
      },
    };
  },
};
