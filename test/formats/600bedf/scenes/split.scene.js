// From step 3 it differs in a browser.
export default {
  steps: [2, 6],
  layout: 'f64',
  create() {
    let steps = 0;
    let x = 0;
    return {
      step() {
        x += ++steps === 3 && typeof document === 'object' ? 2 : 1;
      },
      transforms: (out) => out.add2d('ball', x, 0, 0),
    };
  },
};
