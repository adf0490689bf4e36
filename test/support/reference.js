// The fingerprint written a second time, from the contract alone, on BigInt. It shares no code with the probe.
const MASK = (1n << 64n) - 1n;
const hex = (hash) => hash.toString(16).padStart(16, '0');

export function fnv1a(bytes) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of bytes) hash = ((hash ^ BigInt(byte)) * 0x100000001b3n) & MASK;
  return hex(hash);
}

export function xxh64(bytes) {
  const [P1, P2, P3, P4, P5] = [
    0x9e3779b185ebca87n,
    0xc2b2ae3d27d4eb4fn,
    0x165667b19e3779f9n,
    0x85ebca77c2b2ae63n,
    0x27d4eb2f165667c5n,
  ];
  const rotate = (value, bits) => ((value << bits) | ((value & MASK) >> (64n - bits))) & MASK;
  const round = (sum, lane) => (rotate((sum + lane * P2) & MASK, 31n) * P1) & MASK;
  let at = 0;
  let hash = P5;
  if (bytes.length >= 32) {
    let lanes = [(P1 + P2) & MASK, P2, 0n, -P1 & MASK];
    for (; at + 32 <= bytes.length; at += 32)
      lanes = lanes.map((lane, index) => round(lane, bytes.readBigUInt64LE(at + index * 8)));
    hash =
      [1n, 7n, 12n, 18n].reduce((sum, bits, index) => sum + rotate(lanes[index], bits), 0n) & MASK;
    for (const lane of lanes) hash = ((hash ^ round(0n, lane)) * P1 + P4) & MASK;
  }
  hash = (hash + BigInt(bytes.length)) & MASK;
  for (; at + 8 <= bytes.length; at += 8)
    hash = (rotate(hash ^ round(0n, bytes.readBigUInt64LE(at)), 27n) * P1 + P4) & MASK;
  for (; at + 4 <= bytes.length; at += 4)
    hash = (rotate(hash ^ ((BigInt(bytes.readUInt32LE(at)) * P1) & MASK), 23n) * P2 + P3) & MASK;
  for (; at < bytes.length; at++)
    hash = (rotate(hash ^ ((BigInt(bytes[at]) * P5) & MASK), 11n) * P1) & MASK;
  hash = ((hash ^ (hash >> 33n)) * P2) & MASK;
  hash = ((hash ^ (hash >> 29n)) * P3) & MASK;
  return hex(hash ^ (hash >> 32n));
}

const pack = (size, method) => (value) => {
  const bytes = Buffer.alloc(size);
  bytes[method](value);
  return bytes;
};
const [u32, f32, f64] = [
  pack(4, 'writeUInt32LE'),
  pack(4, 'writeFloatLE'),
  pack(8, 'writeDoubleLE'),
];
const u64 = (value) => pack(8, 'writeBigUInt64LE')(BigInt(value) & MASK);

function millimetres(metres) {
  const scaled = metres * 1000;
  const whole = Math.trunc(scaled);
  return BigInt(whole) + (Math.abs(scaled - whole) >= 0.5 ? BigInt(Math.sign(scaled)) : 0n);
}

const RECORDS = {
  f32: (values) => values.map(f32),
  f64: (values) => values.map(f64),
  fixed: (values) => values.map(u64),
  mm: (values) => values.slice(0, 3).map((value) => u64(millimetres(value))),
};

/** `entities` are arrays of seven values. */
export function digestOf(layout, entities) {
  return fnv1a(Buffer.concat([...entities.flatMap(RECORDS[layout]), u64(entities.length)]));
}

/** `states` are { entities, readings } from step 0 on. */
export function trailOf(layout, states) {
  return xxh64(
    Buffer.concat(
      states.flatMap(({ entities, readings = {} }) => [
        ...entities.flatMap(RECORDS[layout === 'mm' ? 'f64' : layout]),
        u64(entities.length),
        u32(Object.keys(readings).length),
        ...Object.entries(readings)
          .map(([name, value]) => [Buffer.from(name), value])
          .sort(([a], [b]) => Buffer.compare(a, b))
          .flatMap(([name, value]) => [
            u32(name.length),
            name,
            ...(typeof value === 'bigint'
              ? [Buffer.of(1), u64(value)]
              : [Buffer.of(0), f64(value)]),
          ]),
      ]),
    ),
  );
}

/** Steps a scene without the harness, and gives the digest at each stamp. */
export async function plainDigests(scene) {
  const sim = await scene.create({
    seed: scene.seed,
    params: scene.params,
    job: async (work) => work(),
  });
  const digests = [];
  for (let step = 0; step <= scene.steps.at(-1); step++) {
    if (step > 0) await sim.step();
    if (!scene.steps.includes(step)) continue;
    const entities = [];
    sim.transforms({
      add: (id, ...values) => entities.push(values),
      add2d: (id, x, y, angle) => entities.push([x, y, 0, angle, 0, 0, 0]),
      skip() {},
    });
    digests.push(digestOf(scene.layout ?? 'f32', entities));
  }
  return digests;
}
