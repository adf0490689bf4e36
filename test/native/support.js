import which from 'which';
import { PlatformError } from '../../harness/contract/errors.ts';
import { findQemu } from '../../platforms/shared/qemu/find.ts';
import { testNeeding } from '../support/needs.js';
import { createProject } from '../support/project.js';

export const has = (...tools) =>
  tools.every((tool) => which.sync(tool, { nothrow: true }) !== null);
export const hasEveryTarget =
  has('gcc', 'g++', 'clang', 'wasm-ld', 'aarch64-linux-gnu-gcc') &&
  (await findQemu().then(
    () => true,
    (error) => (error instanceof PlatformError ? false : Promise.reject(error)),
  ));

export const testWithGcc = testNeeding('gcc', has('gcc'));
export const testWithEveryTarget = testNeeding('a compiler or QEMU', hasEveryTarget);

const COMPILERS = {
  native: ['gcc'],
  'native-arm64': ['aarch64-linux-gnu-gcc'],
  wasm32: ['clang', '--target=wasm32-wasi'],
};

/** A C program with one entity at (x, 0, 0), where x counts the steps. Each option is a piece of code to put in. */
export function counterProgram({ top = '', create = '', step = '', report = '', end = '' } = {}) {
  return `#include "samesim.h"
${top}
int main(int argc, char **argv) {
  samesim_scene scene;
  samesim_transform transform = { 0, 0, 0, 0, 0, 0, 1 };
  samesim_start(&scene); ${create}
  for (uint64_t step = 0; step <= scene.last_step; step++) {
    if (step > 0) { transform.x++; ${step} }
    samesim_add(&scene, 7, &transform); ${report}
    samesim_end_step(&scene, step);
  }
  ${end}
  return 0;
}
`;
}

/** The source of a scene that builds `sim.c`, beside it, for these targets. `build` replaces the whole command. */
export function nativeScene({
  targets = ['native'],
  flags = ['{flags}'],
  args = [],
  sources = ['sim.c'],
  build,
  ...keys
} = {}) {
  const target = (name) => ({
    build: build ?? [...COMPILERS[name], ...flags, '-I{include}', 'sim.c', '-o', '{out}/sim'],
    run: ['{out}/sim', ...args],
  });
  const native = {
    sources,
    targets: Object.fromEntries(targets.map((name) => [name, target(name)])),
  };
  return `export default ${JSON.stringify({ steps: [10, 40], ...keys, native })};`;
}

export function createNativeProject(t, program, scene, files = {}) {
  return createProject(t, {
    'scenes/sim.c': counterProgram(program),
    'scenes/sim.scene.js': nativeScene(scene),
    ...files,
  });
}

export const platformsOf = ({ runs }) => runs.map(({ platform }) => platform);
export const notRunOn = ({ notRun }, name) => notRun.find(({ platform }) => platform === name);
