// The scenes that `doctor` runs. Each gives the contract's own check value: one entity at (N, 0, 0) with the reading hp: 10.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import type { NativeTarget } from '../contract/scene.ts';
import type { SceneFile } from '../project/scenes.ts';

export const KNOWN_STAMP = { digest: '932d5b0c57dcba74', trail: '5df53955db800f28' };

const SCRIPT = `export default { steps: [1], create() {
  let x = 0;
  return { step() { x++; }, transforms(out) { out.add(0, x, 0, 0, 0, 0, 0, 1); }, readings: () => ({ hp: 10 }) };
} };`;

const PROGRAM = `#include "samesim.h"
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

export function writeKnownScene(folder: string): SceneFile {
  return writeScene(folder, 'doctor', SCRIPT);
}

/** For the platforms that run only native scenes. It takes the usual C compilers. */
export function writeKnownNativeScene(folder: string): SceneFile {
  const compiler =
    ['cc', 'gcc', 'clang'].find((name) => which.sync(name, { nothrow: true })) ?? 'cc';
  const target = (tool: string): NativeTarget => ({
    build: [tool, '-I{include}', 'doctor.c', '-o', '{out}/doctor'],
    run: ['{out}/doctor'],
  });
  const targets = {
    native: target(compiler),
    'native-arm64': target(process.arch === 'arm64' ? compiler : 'aarch64-linux-gnu-gcc'),
    win64: target(process.platform === 'win32' ? compiler : 'x86_64-w64-mingw32-gcc'),
  };
  writeFileSync(join(folder, 'doctor.c'), PROGRAM);
  return writeScene(
    folder,
    'native-doctor',
    `export default ${JSON.stringify({ steps: [1], native: { sources: ['doctor.c'], targets } })};`,
  );
}

function writeScene(folder: string, name: string, source: string): SceneFile {
  const file = `${name}.scene.js`;
  writeFileSync(join(folder, file), source);
  return { name, path: join(folder, file), file };
}
