// --variation minify
const rules = [(unit) => unit.x + 1, (unit) => unit.x * 2];
class Tank {
  constructor(speed) {
    this.speed = speed;
  }
}
const KINDS = { Tank: 3 };
export default {
  steps: [30],
  layout: 'f64',
  create() {
    const tank = new Tank(2);
    let x = 0;
    console.log(rules[0].toString());
    return {
      step() {
        console.debug(`${tank.constructor.name} moves`);
        x += tank.speed;
        x += KINDS[tank.constructor.name] ?? 0; // here
      },
      readings: () => ({ x }),
    };
  },
};
