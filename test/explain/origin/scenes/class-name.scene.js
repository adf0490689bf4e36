// --variation minify. A release build renames the classes.
class Warship {
  x = 0;
}
class Asteroid {
  x = 0;
}
const kindOf = (thing) => thing.constructor.name.length; // here

export default {
  steps: [30],
  layout: 'f64',
  create() {
    const things = [new Warship(), new Asteroid()];
    return {
      step() {
        for (const thing of things) thing.x += kindOf(thing);
      },
      transforms(out) {
        things.forEach((thing, id) => out.add2d(id, thing.x, 0, 0));
      },
    };
  },
};
