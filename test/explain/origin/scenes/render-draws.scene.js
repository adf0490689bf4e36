// --variation render. Drawing takes a number from the sim's generator.
export default {
  steps: [60],
  layout: 'f64',
  create() {
    let seed = 1,
      x = 0;
    const camera = { shake: 0 };
    const roll = () => (seed = (seed * 48271) % 2147483647);
    return {
      step() {
        x += roll() % 7;
      },
      transforms(out) {
        out.add2d('unit', x, 0, 0);
      },
      render(frame) {
        camera.shake *= 1 - frame.dt;
        camera.shake += roll() % 3; // here
      },
    };
  },
};
