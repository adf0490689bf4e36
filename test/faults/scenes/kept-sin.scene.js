// Kicked rotors, which are chaotic, use a reference to Math.sin that was kept when the module loaded.

const { sin } = Math;

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const rotors = Array.from({ length: 8 }, (_, id) => ({ id, angle: 0.3 + id * 0.7, speed: 0 }));
    return {
      step() {
        for (const rotor of rotors) {
          rotor.speed += 5 * sin(rotor.angle); // fault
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
