// --repeat 2
export default {
  steps: [10],
  layout: 'f64',
  create() {
    const started = Date.now();
    const seed = process.pid; // here
    let x = 0;
    return {
      step() {
        x += seed % 1000;
      },
      readings: () => ({ x, age: Math.min(0, Date.now() - started) }),
    };
  },
};
