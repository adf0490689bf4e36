// --platform chromium. The wall stands where the window ends.
export default {
  steps: [600],
  layout: 'f64',
  create() {
    const wall = (globalThis.innerWidth ?? 1920) / 2; // here
    let x = 0,
      speed = 4;
    return {
      step() {
        x += speed;
        if (x > wall || x < 0) speed = -speed;
      },
      transforms(out) {
        out.add2d('die', x, 0, 0);
      },
    };
  },
};
