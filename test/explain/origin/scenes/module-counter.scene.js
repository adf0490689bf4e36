// --variation rerun. Ids outlive a game, and decide who moves.
let nextId = 0;
const spawn = () => ({ id: nextId++, x: 0 }); // here

export default {
  steps: [30],
  layout: 'f64',
  create() {
    const units = [spawn(), spawn(), spawn()];
    return {
      step() {
        for (const unit of units) unit.x += unit.id % 2;
      },
      transforms(out) {
        units.forEach((unit, index) => out.add2d(index, unit.x, 0, 0));
      },
    };
  },
};
