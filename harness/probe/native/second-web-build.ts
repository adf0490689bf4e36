/**
 * A platform runs one build under each label, so an `emscripten` build would hide the `wasm32` one.
 * That one then takes a label of its own: it runs as `node:wasi`, or as `node:simd-wasi`.
 */
export function labelSecondWebBuild<Build>(builds: Record<string, Build>): Record<string, Build> {
  const labelled: Record<string, Build> = {};
  const isHidden = (name: string): boolean =>
    name.startsWith('wasm32') && name.replace('wasm32', 'emscripten') in builds;
  for (const [given, build] of Object.entries(builds)) {
    let name = given;
    while (isHidden(name) || name in labelled || (name !== given && name in builds))
      name += name.includes(':') ? '-wasi' : ':wasi';
    labelled[name] = build;
  }
  return labelled;
}
