export default {
  entry: [
    'harness/{index,cli/main}.ts',
    'harness/build/vite/child/main.ts',
    'harness/warden/gates/child.ts',
    'harness/kit/*.ts',
    'harness/probe/kernel/fnv.ts',
    'platforms/**/{index,host}.ts',
    'engine/{index,stub,debug,physics/index}.ts',
    '{scenes,examples,test}/**/*.scene.{js,ts}',
    'scripts/{digests.js,workflows.ts}',
    'scripts/install/{main,optional/*}.ts',
    'scripts/play/{record,page/main}.ts',
    'examples/lockstep/{client,server}.js',
    'test/**/*.{test,slow}.js',
    'test/engine/type-errors.ts',
    'ava.slow.config.js',
  ],
  // The first two have packages of their own, and the last is frozen as a release had it.
  ignore: ['scripts/bench/{fixtures,packages}/**', 'examples/games/**', 'test/formats/*/**'],
  // Tests reach these by their paths.
  ignoreDependencies: ['@capacitor/.*', 'axe-core'],
  // A type in an exported signature is exported with it.
  ignoreExportsUsedInFile: { interface: true, type: true },
  // The programs come from the system, and scripts/setup installs them.
  exclude: ['binaries'],
};
