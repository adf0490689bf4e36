// A sound scene with every hook. It reads clocks to profile, and uses Math.sin and Math.random only to draw and play sound.
import { createBalls, drawBalls, moveBalls, reportBalls } from './parts/balls.js';
import { createRng, nextRandom } from './parts/rng.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  seed: 7,
  create({ seed, job }) {
    let state = { tick: 0, balls: createBalls(5), rng: createRng(seed) };
    const view = { seconds: 0, sparks: 0, pitch: 1, lastEvent: undefined };
    const profile = { startedAtMs: Date.now(), stepsMs: 0 };
    return {
      async step() {
        const beforeMs = performance.now();
        state.tick += 1;
        if (state.tick % 10 === 0) {
          const gusts = await Promise.all(
            state.balls.map(() => job(() => nextRandom(state.rng) - 0.5)),
          );
          gusts.forEach((gust, index) => (state.balls[index].vx += gust));
        }
        moveBalls(state.balls);
        profile.stepsMs += performance.now() - beforeMs;
      },
      transforms(out) {
        reportBalls(state.balls, out);
        for (let spark = 0; spark < view.sparks; spark++) out.skip(`spark-${spark}`);
      },
      readings: () => ({ tick: state.tick, rng: BigInt(state.rng.state) }),
      render({ dt, canvas }) {
        view.seconds += dt;
        view.sparks = Math.floor(Math.random() * 4);
        drawBalls(
          state.balls.map(({ x, y }) => ({ x, y: y + 0.1 * Math.sin(view.seconds + x) })),
          canvas,
        );
      },
      audio() {
        view.pitch = 0.9 + 0.2 * Math.random();
      },
      hostEvent(event) {
        view.lastEvent = event;
      },
      save: () => state,
      restore(saved) {
        state = saved;
      },
    };
  },
};
