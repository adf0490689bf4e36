// --variation restore
export default {
  steps: [40],
  layout: 'f64',
  create() {
    const ship = { x: 0, y: 0, vx: 0, vy: 0 };
    return {
      step() {
        const { vx, vy } = ship; // here
        ship.x += vx;
        ship.y += vy;
        Object.assign(ship, { vx: vx + 1, vy: vy + 2 });
      },
      transforms(out) {
        out.add2d('ship', ship.x, ship.y, 0);
      },
      save: () => [ship.x, ship.y],
      restore([x, y]) {
        Object.assign(ship, { x, y });
      },
    };
  },
};
