// Each line under a directive must be a type error. types.slow.js compiles this file.
import {
  behaviour,
  Fixed,
  fx,
  Read,
  signal,
  singleton,
  spawn,
  thing,
  v2,
} from '../../engine/index.ts';
import { stub } from '../../engine/stub.ts';

const Ship = thing<{ speed: Fixed; lives: bigint }>('ship');
const computed: number = 0.1 + 0.2;

spawn(Ship, { speed: fx(0.5), lives: 3n });
spawn(Ship, { speed: Fixed.fromInt(2n), lives: stub<bigint>() });

// @ts-expect-error A float in a thing's state.
thing<{ speed: number }>('float');
// @ts-expect-error A float deep in a singleton.
singleton('float', { path: [{ x: 0.5 }] });
// @ts-expect-error A float in a signal.
signal<{ force: number }>('float');
// @ts-expect-error A function is not plain data.
thing<{ think: () => void }>('clever');
// @ts-expect-error A float for a Fixed.
spawn(Ship, { speed: 0.5, lives: 3n });
// @ts-expect-error An integer becomes Fixed only explicitly.
spawn(Ship, { speed: 2n, lives: 3n });
// @ts-expect-error The bare operator does not saturate.
spawn(Ship, { speed: fx(1) + fx(1), lives: 3n });
// @ts-expect-error A computed number is not a literal.
fx(computed);
// @ts-expect-error Nor is it in a vector.
v2(computed, 1);
// @ts-expect-error A hole keeps its type.
spawn(Ship, { speed: stub<string>(), lives: 3n });

behaviour('misbehave', {
  on: Ship,
  reads: { ships: Read.view(Ship) },
  writes: ['self'],
  run: (given) => {
    // @ts-expect-error The rng was not declared.
    void given.rng;
    // @ts-expect-error A view is read-only.
    given.ships.get(given.id)!.lives = 0n;
    return {};
  },
});
