import {
  behaviour,
  Read,
  type Behaviour,
  type Command,
  type Drawn,
  type Id,
  type Rng,
} from '../../engine/index.ts';

/** Spawns things that refer to each other by id, counting from `first`. */
export function place(name: string, build: (first: Id) => readonly Command[]): Behaviour {
  return behaviour(name, {
    reads: { first: Read.nextId },
    writes: ['spawn'],
    run: ({ first }) => ({ commands: build(first) }),
  });
}

/** Spawns things from the seed. */
export function scatter(name: string, build: (rng: Rng) => Drawn<readonly Command[]>): Behaviour {
  return behaviour(name, {
    reads: { rng: Read.rng },
    writes: ['spawn', 'rng'],
    run: ({ rng }) => {
      const [commands, next] = build(rng);
      return { commands, rng: next };
    },
  });
}
