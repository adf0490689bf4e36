// cannon-es computes in doubles, and calls Math.pow and Math.cos. Without the first import it agrees only by luck.
import 'samesim/portable-math';
import { Body, Plane, Sphere, Vec3, World } from 'cannon-es';

export default {
  steps: [1, 60, 240],
  layout: 'f64',
  variations: ['math'],
  create() {
    const world = new World({ gravity: new Vec3(0, -9.81, 0) });
    const floor = new Body({ mass: 0, shape: new Plane() });
    floor.quaternion.setFromEuler(-Math.PI / 2, 0, 0);
    world.addBody(floor);
    const marbles = Array.from(
      { length: 20 },
      (_, index) =>
        new Body({
          mass: 1,
          shape: new Sphere(0.5),
          position: new Vec3((index % 3) * 0.2, 1 + index * 1.1, (index % 2) * 0.15),
        }),
    );
    for (const marble of marbles) world.addBody(marble);
    return {
      step() {
        // With one argument this is a fixed step. fixedStep() would read the clock.
        world.step(1 / 60);
      },
      transforms(out) {
        marbles.forEach(({ position, quaternion }, index) => {
          out.add(
            index,
            position.x,
            position.y,
            position.z,
            quaternion.x,
            quaternion.y,
            quaternion.z,
            quaternion.w,
          );
        });
      },
    };
  },
};
