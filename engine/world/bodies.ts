import type { Id } from '../model/data.ts';
import type { Bodies } from '../model/system.ts';

export const NO_SOLVER: Bodies = {
  add: refuse,
  remove: () => undefined,
  motion: refuse,
  active: () => [],
};

function refuse(id: Id): never {
  throw new Error(
    `Thing ${id} needs a body, and the pipeline has no solver. Add the physics() stage.`,
  );
}
