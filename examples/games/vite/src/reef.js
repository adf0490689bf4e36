import { wrap } from 'comlink';
import { World } from 'miniplex';
import { Vector3 } from 'three';
import SteeringWorker from './steering.worker.js?worker';

/** A school of fish: the entities are Miniplex's, the vectors three.js's, and a worker steers. */
export async function createReef() {
  const level = await (await fetch(`${import.meta.env.BASE_URL}reef.json`)).json();
  const steer = wrap(new SteeringWorker());
  const world = new World();
  for (let index = 0; index < level.fish; index++) {
    const position = new Vector3(index % 7, index % 5, index % 3);
    world.add({ position, velocity: new Vector3(1, 0, 0) });
  }

  async function update() {
    const school = [...world.with('position', 'velocity')];
    const positions = school.map(({ position }) => position);
    const pushes = await steer(positions, level.sight);
    school.forEach(({ position, velocity }, index) => {
      velocity.addScaledVector(pushes[index], 0.01).setLength(level.speed);
      position.add(velocity);
    });
  }

  return { world, update };
}
