// The kick is a wave made of exact arithmetic.

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const rotors = Array.from({ length: 8 }, (_, id) => ({ id, angle: 0.3 + id * 0.7, speed: 0 }));
    return {
      step() {
        for (const rotor of rotors) {
          rotor.speed += 5 * wave(rotor.angle);
          rotor.speed %= 2 * Math.PI;
          rotor.angle = (rotor.angle + rotor.speed) % (2 * Math.PI);
        }
      },
      transforms(out) {
        for (const { id, angle, speed } of rotors) out.add2d(id, id, speed, angle);
      },
    };
  },
};

/** Two parabolas, near enough to a sine. */
function wave(angle) {
  const halfTurns = angle / Math.PI - 2 * Math.round(angle / (2 * Math.PI));
  return 4 * halfTurns * (1 - Math.abs(halfTurns));
}
