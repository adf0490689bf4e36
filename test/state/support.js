import { StateEncoder } from '../../harness/probe/state/encoder.ts';

export function encode(state, encoder = new StateEncoder()) {
  const chunks = [];
  encoder.encode(state, (bytes) => chunks.push(bytes.slice()), { findsHiddenFields: true });
  return Buffer.concat(chunks);
}

/** A scene with only `state`, which sees the step count. */
export function stateScene(state, { hooks, ...keys } = {}) {
  return {
    steps: [2],
    ...keys,
    create() {
      let n = 0;
      return { step: () => void n++, state: () => state(n), ...hooks };
    },
  };
}

export function linkedList(length, last) {
  let head = { value: last, next: null };
  for (let count = 1; count < length; count++) head = { value: 0, next: head };
  return head;
}

/** One of everything. It is pasted into scenes as source, so it stands alone. */
export function zoo() {
  class Hand extends Array {
    owner = 'ann';
  }
  class Tiles extends Map {
    width = 3;
  }
  class Unit {
    constructor(world) {
      this.world = world;
    }
  }
  const world = {
    plain: [0, -0, NaN, Infinity, 1n << 70n, '\ud800é', true, false, null, undefined],
    sparse: Object.assign([], { 2: 1 }),
    symbol: Symbol('idle'),
    hand: Hand.of(1, 2),
    tiles: new Tiles([[{ x: 1 }, new Set(['a', 1])]]),
    parts: [new Date(5), /a+/gi, new RangeError('far', { cause: 1 }), Object(1n), Object('ab')],
    views: [new DataView(new ArrayBuffer(4), 1), BigInt64Array.of(-1n), new ArrayBuffer(3)],
    nans: [3, 20_001].map((n) => new Float32Array(new Uint32Array(n).fill(0xffc00001).buffer)),
    wideNans: new Float64Array(new BigUint64Array(9000).fill(0xfff0000000000001n, 8999).buffer),
    lost: [() => {}, Promise.resolve(), new WeakMap()],
    get lazy() {
      return 7;
    },
  };
  world.unit = new Unit(world);
  return world;
}
