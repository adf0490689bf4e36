// --platform jsc
export default {
  steps: [10],
  layout: 'f64',
  create() {
    const opening = Date.parse('Mon 2024-03-04') || 0; // here
    let now = 0;
    return {
      step() {
        now += opening > 0 ? 1 : 2;
      },
      transforms(out) {
        out.add2d('clock', now, 0, 0);
      },
    };
  },
};
