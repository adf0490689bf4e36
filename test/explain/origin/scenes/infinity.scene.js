// --variation restore. JSON turns Infinity into null.
export default {
  steps: [60],
  layout: 'f64',
  create() {
    let turret = { ammo: Infinity, shots: 0, tick: 0 };
    return {
      step() {
        turret.tick += 1;
        if (turret.ammo > 0) turret.shots += 1; // here
      },
      transforms(out) {
        out.add2d('turret', turret.shots, turret.tick, 0);
      },
      save: () => JSON.stringify(turret),
      restore(text) {
        turret = JSON.parse(text);
      },
    };
  },
};
