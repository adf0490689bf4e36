import { expose } from 'comlink';
import { Vector3 } from 'three';

/** Gives each fish a push towards those that it sees, and away from those that are too close. */
function steer(positions, sight) {
  const all = positions.map((position) => new Vector3().copy(position));
  return all.map((own) => {
    const push = new Vector3();
    for (const other of all) {
      const distance = own.distanceTo(other);
      if (distance > sight) continue;
      push.addScaledVector(other.clone().sub(own), distance < 1 ? -1 : 0.1);
    }
    return push;
  });
}

expose(steer);
