// --variation restore. The snapshot narrows a float64.
export default {
  steps: [60],
  layout: 'f64',
  create() {
    const ball = { y: 100, speed: 0 };
    return {
      step() {
        ball.speed -= 0.1; // here
        ball.y += ball.speed;
      },
      transforms(out) {
        out.add2d('ball', 0, ball.y, 0);
      },
      save: () => ({ y: ball.y, speed: Math.fround(ball.speed) }),
      restore(saved) {
        Object.assign(ball, saved);
      },
    };
  },
};
