// --variation render
export default {
  steps: [60],
  layout: 'f64',
  create() {
    const ball = { x: 0, last: 0, spin: 1 };
    const draw = () => ball.x.toFixed(1);
    return {
      step() {
        ball.last = ball.x;
        ball.x += ball.spin;
      },
      transforms(out) {
        out.add2d('ball', ball.x, 0, 0);
      },
      render({ alpha, dt }) {
        const { x } = ball;
        ball.x = ball.last + (x - ball.last) * alpha + 0.5;
        draw();
        ball.x = x;
        ball.spin *= 1 - dt; // here
      },
    };
  },
};
