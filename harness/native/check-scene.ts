import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import type { NativeTargetName } from '../probe/scene.ts';
import type { SceneFile } from '../project/scenes.ts';

/** The contract's own check value: one entity at (N, 0, 0) with the reading hp: 10. */
const SOURCE = `#include "samesim.h"
int main(void) {
  samesim_scene scene;
  samesim_start(&scene);
  for (uint64_t step = 0; step <= scene.last_step; step++) {
    samesim_transform transform = { (float)step, 0, 0, 0, 0, 0, 1 };
    samesim_add(&scene, 0, &transform);
    samesim_reading(&scene, "hp", 10);
    samesim_end_step(&scene, step);
  }
  return 0;
}
`;

/** Writes the scene with which `doctor` tries the platforms that run only native scenes. It takes the usual C compilers. */
export function writeNativeCheckScene(folder: string): SceneFile {
  const compiler = ['cc', 'gcc', 'clang'].find((name) => which.sync(name, { nothrow: true })) ?? 'cc';
  const compilers: Partial<Record<NativeTargetName, string>> = {
    native: compiler,
    'native-arm64': process.arch === 'arm64' ? compiler : 'aarch64-linux-gnu-gcc',
  };
  const targets = Object.fromEntries(Object.entries(compilers).map(([target, tool]) => (
    [target, { build: [tool, '-I{include}', 'doctor.c', '-o', '{out}/doctor'], run: ['{out}/doctor'] }]
  )));
  const file = 'native-doctor.scene.js';
  writeFileSync(join(folder, 'doctor.c'), SOURCE);
  writeFileSync(join(folder, file), `export default ${JSON.stringify({ steps: [1], native: { sources: ['doctor.c'], targets } })};`);
  return { name: 'native-doctor', path: join(folder, file), file };
}
