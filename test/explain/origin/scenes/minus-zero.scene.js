// --variation restore. JSON turns -0 into 0, and the sign steers a ship that has stopped.
export default {
  steps: [60],
  layout: 'f64',
  create() {
    let ship = { x: 0, speed: -2, tick: 0 };
    return {
      step() {
        ship.tick += 1;
        if (ship.tick === 10) ship.speed *= 0;
        ship.x += 1 / ship.speed < 0 ? -1 : 1; // here
      },
      transforms(out) {
        out.add2d('ship', ship.x, 0, 0);
      },
      save: () => JSON.stringify(ship),
      restore(text) {
        ship = JSON.parse(text);
      },
    };
  },
};
