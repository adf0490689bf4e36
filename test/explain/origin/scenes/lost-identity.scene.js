// --variation restore
export default {
  steps: [40],
  layout: 'f64',
  create() {
    const units = [{ x: 0 }, { x: 5 }];
    let game = { units, leader: units[1] };
    return {
      step() {
        for (const unit of game.units) {
          const pace = unit === game.leader ? 2 : 1; // here
          unit.x += pace;
        }
      },
      transforms(out) {
        game.units.forEach((unit, id) => out.add2d(id, unit.x, 0, 0));
      },
      save: () => JSON.stringify(game),
      restore(text) {
        game = JSON.parse(text);
      },
    };
  },
};
