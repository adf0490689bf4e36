// --variation minify. Systems run in the order of their names.
const zap = (unit) => (unit.hp -= 7);
const armour = (unit) => (unit.hp *= 1.5);
const systems = [zap, armour].sort((a, b) => b.name.length - a.name.length); // here

export default {
  steps: [10],
  create() {
    const unit = { hp: 100 };
    return {
      step() {
        for (const system of systems) system(unit);
      },
      state: () => unit,
    };
  },
};
