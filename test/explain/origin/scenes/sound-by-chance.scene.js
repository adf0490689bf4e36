// --variation sound
export default {
  steps: [200],
  layout: 'f64',
  create() {
    const things = [{ x: 0 }];
    return {
      step() {
        things[0].x += things.length;
      },
      transforms(out) {
        out.add2d(0, things[0].x, 0, 0);
      },
      audio() {
        const volume = Math.random();
        if (volume < 0.1) things.push({ volume }); // here
      },
    };
  },
};
