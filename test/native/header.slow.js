import { join } from 'node:path';
import { execa } from 'execa';
import { createProject, repository } from '../support/project.js';
import {
  createNativeProject,
  nativeScene,
  platformsOf,
  testWithEveryTarget,
  testWithGcc,
} from './support.js';

const STRICT = ['-Wall', '-Wextra', '-Wconversion', '-Wshadow', '-pedantic', '-Werror'];

/** Its first argument picks the layout. It uses every call of the header, and sends its own digest as a reading. */
const PROGRAM = `#include "samesim.h"
int main(int argc, char **argv) {
  samesim_scene scene;
  char json[32];
  int64_t n = 0;
  if (argc != 3 || strcmp(argv[2], "größer als 一") != 0 || !samesim_is_running()) return 2;
  samesim_start(&scene);
  for (uint64_t step = 0; step <= scene.last_step; step++) {
    if (step > 0) n += atoi(samesim_input(json, (int)sizeof json));
    const samesim_transform f32[2] = { { (float)n, -0.0f, 0.5f, 0, 0, 0, 1 }, { 1, 2, 0, 3, 0, 0, 0 } };
    const samesim_transform_f64 f64[2] = { { (double)n, -0.0, 0.1, 0, 0, 0, 1 }, { 1, 2, 0, 3, 0, 0, 0 } };
    const samesim_transform_fixed fixed[2] = { { n, INT64_MIN, INT64_MAX, 0, 0, 0, 1 }, { 1, 2, 0, 3, 0, 0, 0 } };
    printf("other output with no line feed");
    fprintf(stderr, "@samesim step 99 0\\n");
    if (strcmp(argv[1], "fixed") == 0) {
      samesim_add_fixed(&scene, 1, fixed);
      samesim_add2d_fixed(&scene, 2, 1, 2, 3);
      samesim_reading_u64(&scene, "digest", samesim_digest_fixed(fixed, 2));
    } else {
      const int is_f32 = strcmp(argv[1], "f32") == 0;
      if (is_f32) samesim_add(&scene, 1, f32);
      else samesim_add_f64(&scene, 1, f64);
      samesim_add2d(&scene, 2, 1, 2, 3);
      samesim_reading_u64(&scene, "digest", is_f32 ? samesim_digest(f32, 2) : samesim_digest_f64(f64, 2));
    }
    for (uint64_t id = 0; id < 100; id++) samesim_skip(&scene, UINT64_MAX - id);
    samesim_reading(&scene, "höhe", 0.25);
    samesim_reading_i64(&scene, "minus seed", -(int64_t)scene.seed);
    samesim_end_step(&scene, step);
  }
  return 0;
}
`;

const KEYS = { steps: [3], seed: 5, replay: 'input.jsonl' };

testWithEveryTarget(
  "on every target and in every layout, the header's digest is the harness's, and the trail is a JavaScript twin's",
  async (t) => {
    const layouts = ['f32', 'f64', 'fixed'];
    const project = createProject(t, {
      'scenes/sim.c': PROGRAM,
      'scenes/input.jsonl': '{"format":1}\n1\n20\n300\n',
      ...Object.fromEntries(
        layouts.map((layout) => [
          `scenes/${layout}.scene.js`,
          nativeScene({
            ...KEYS,
            layout,
            targets: ['native', 'native-arm64', 'wasm32'],
            flags: ['-std=c99', ...STRICT],
            args: [layout, 'größer als 一'],
          }),
        ]),
      ),
    });
    const { exitCode, report, all } = await project.json([
      'verify',
      '--no-baseline',
      '--platform',
      'node,native-arm64',
    ]);
    t.is(exitCode, 0, all);
    t.deepEqual(
      report.scenes.map(({ name }) => name),
      layouts,
    );
    for (const scene of report.scenes) {
      t.deepEqual(platformsOf(scene), ['native', 'native', 'node', 'native-arm64']);
      const [{ digest, readings, entities, skipped }] = scene.runs[0].stamps;
      t.is(readings.digest, `${BigInt(`0x${digest}`)}n`);
      t.deepEqual([entities, skipped], [2, 100]);
    }
    t.is(report.scenes[0].runs[3].identity.arch, 'arm64');

    const referenceDigest = `(n) => {
    const bytes = [...new Uint8Array(new Float32Array([n, -0, 0.5, 0, 0, 0, 1, 1, 2, 0, 3, 0, 0, 0]).buffer), 2, 0, 0, 0, 0, 0, 0, 0];
    return bytes.reduce((hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n);
  }`;
    project.write(
      'scenes/twin.scene.js',
      `export default { ...${JSON.stringify(KEYS)}, create() {
    let n = 0;
    return {
      step(input) { n += input; },
      transforms(out) { out.add(1, n, -0, 0.5, 0, 0, 0, 1); out.add2d(2, 1, 2, 3); },
      readings: () => ({ digest: (${referenceDigest})(n), 'höhe': 0.25, 'minus seed': -5n }),
    };
  } };`,
    );
    const { scene: twin } = await project.json(['sanity', 'twin']);
    t.is(twin.runs[0].trail, report.scenes[0].runs[0].trail);
  },
);

testWithEveryTarget(
  'the header is clean C++, and does not compile where the record is not 28 bytes',
  async (t) => {
    const project = createProject(t, {
      'sim.c': PROGRAM,
      'wide.c': '#include <stdlib.h>\n#define float double\n#include "samesim.h"\n',
    });
    const check = (compiler, ...args) =>
      execa(compiler, ['-fsyntax-only', `-I${join(repository, 'harness/kit')}`, ...args], {
        cwd: project.root,
        reject: false,
      });
    for (const compiler of ['g++', 'clang++'])
      t.is((await check(compiler, '-x', 'c++', '-std=c++11', ...STRICT, 'sim.c')).stderr, '');
    t.regex((await check('gcc', 'wide.c')).stderr, /error: .*samesim_transform_must_be_28_bytes/);
  },
);

testWithGcc("a crowd of every kind of entity has a JavaScript twin's trail", async (t) => {
  const report = `for (uint64_t n = 0; n < 2000; n++) {
    transform.y = (float)n;
    if (n % 301 == 0) samesim_skip(&scene, n);
    else if (n % 500 > 350) samesim_add2d(&scene, n + 8, transform.x, n, 0);
    else samesim_add(&scene, n % 700 ? n + 8 : n << 32, &transform);
  }
  transform.y = 0;`;
  const twin = `export default { steps: [10, 40], create() {
    let x = 0;
    return { step() { x++; }, transforms(out) {
      out.add(7, x, 0, 0, 0, 0, 0, 1);
      for (let n = 0; n < 2000; n++) {
        if (n % 301 === 0) out.skip(n);
        else if (n % 500 > 350) out.add2d(n + 8, x, n, 0);
        else out.add(n % 700 ? n + 8 : n * 2 ** 32, x, n, 0, 0, 0, 0, 1);
      }
    } };
  } };`;
  const project = createNativeProject(
    t,
    { report },
    { flags: ['-fsanitize=undefined', '-fno-sanitize-recover'] },
    { 'scenes/twin.scene.js': twin },
  );
  const {
    exitCode,
    report: { scenes },
  } = await project.json(['sanity']);
  t.is(exitCode, 0);
  t.deepEqual(scenes[0].runs[0].stamps, scenes[1].runs[0].stamps);
});
