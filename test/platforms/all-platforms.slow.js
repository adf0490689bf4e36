import { APPROXIMATED } from '../kit/native-math.js';
import { createProject } from '../support/project.js';
import { ADD_WASM, testWith } from './support.js';

const PLATFORMS = [
  'node',
  'chromium',
  'firefox',
  'jsc',
  'bun',
  'deno',
  'node-arm',
  'node-arm64',
  'chromium-arm64',
];
const INPUTS = 4000;

/** Each step hashes the bits of one function's results. The inputs span many magnitudes, and take only exact arithmetic to make. */
const mathScene = (firstLine) => `${firstLine}
import url from './add.wasm?url';
const { instance } = await WebAssembly.instantiateStreaming(fetch(url));
const SCALES = [1e-9, 1e-3, 1, 1, 1, 4, 30, 700, 1e6, 1e18];
const INTO_DOMAIN = {
  acos: (x) => x % 1, asin: (x) => x % 1, atanh: (x) => x % 1, acosh: (x) => 1 + Math.abs(x),
  log: Math.abs, log2: Math.abs, log10: Math.abs, log1p: Math.abs, pow: Math.abs,
};
export default { steps: ${JSON.stringify(APPROXIMATED.map((_, index) => index + 1))}, layout: 'f64', replay: './names.jsonl', create() {
  const result = new Float64Array(1), words = new Int32Array(result.buffer);
  let state = 1, hash = 0, calls = 0;
  const random = () => ((state = Math.imul(state, 1664525) + 1013904223 | 0) >>> 0) / 4294967296;
  const input = () => (random() + random() / 4294967296 - 0.5) * 2 * SCALES[Math.floor(random() * SCALES.length)];
  return {
    step(name) {
      const intoDomain = INTO_DOMAIN[name] ?? ((x) => x);
      for (let index = hash = 0; index < ${INPUTS}; index++) {
        result[0] = Math[name](intoDomain(input()), input());
        if (Number.isNaN(result[0])) throw new Error(name + ' gave NaN');
        hash = Math.imul(Math.imul(hash ^ words[0], 16777619) ^ words[1], 16777619);
        hash ^= hash >>> 15;
      }
      calls = instance.exports.add(calls, ${INPUTS});
    },
    transforms(out) { out.add2d('hash', hash, 0, 0); },
    readings: () => ({ calls, hour: new Date(0).getHours(), order: 'a'.localeCompare('B') }),
  };
} };`;

const mathProject = (t, firstLine) =>
  createProject(t, {
    'scenes/math.scene.js': mathScene(firstLine),
    'scenes/add.wasm': ADD_WASM,
    'scenes/names.jsonl': [{ format: 1 }, ...APPROXIMATED]
      .map((line) => JSON.stringify(line))
      .join('\n'),
  });

testWith(
  'chromium',
  'firefox',
  'jsc',
  'bun',
  'deno',
  'arm',
  'arm64',
)('portable maths gives the same bits on every engine and CPU', async (t) => {
  const project = mathProject(t, "import 'samesim/portable-math';");
  const { exitCode, scene, all } = await project.json([
    'verify',
    '--no-baseline',
    '--platform',
    PLATFORMS.join(),
    '--timeout',
    '240',
  ]);
  t.is(exitCode, 0, all);
  const runs = Object.fromEntries(scene.runs.map((run) => [run.platform, run]));
  t.deepEqual(Object.keys(runs), PLATFORMS);
  for (const [name, { stamps, identity }] of Object.entries(runs)) {
    t.deepEqual(stamps, runs.node.stamps, name);
    t.is(identity.arch, /-(arm(64)?)$/.exec(name)?.[1] ?? process.arch);
    t.is(/^QEMU \d/.test(identity.emulated ?? ''), identity.arch !== process.arch);
  }
  t.is(runs.node.stamps.at(-1).readings.calls, INPUTS * APPROXIMATED.length);
  t.is(new Set(runs.node.stamps.map(({ digest }) => digest)).size, APPROXIMATED.length);
});

testWith('jsc')("the engines' own maths fails the same test", async (t) => {
  const { exitCode, scene } = await mathProject(t, '').json([
    'verify',
    '--no-baseline',
    '--platform',
    'jsc',
  ]);
  t.deepEqual([exitCode, scene.verdict], [1, 'diverged']);
});
