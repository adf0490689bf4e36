// Where `scripts/setup --all` puts EnTT. If yours is elsewhere, name its include folder in CPATH.
const ENTT = '{env:HOME}/.cache/samesim/conda/entt/include';

/** The swarm as a scene, built with these compiler flags and run with these arguments. Paths start from the scene's file. */
export function swarmScene({ flags = [], args = [] }) {
  const target = (...compiler) => ({
    build: [
      ...compiler,
      '-std=c++17',
      ...flags,
      '{flags}',
      '-I{include}',
      '-isystem',
      ENTT,
      '../swarm.cpp',
      '-o',
      '{out}/swarm',
    ],
    run: ['{out}/swarm', ...args],
  });
  return {
    steps: [60, 600],
    seed: 7,
    variations: ['half-rate'],
    native: {
      sources: ['../swarm.cpp'],
      variations: { 'half-rate': { args: ['--half-rate'] } },
      targets: {
        native: target('g++', '-O2'),
        'native-arm64': target('aarch64-linux-gnu-g++', '-O2'),
        wasm32: target('clang++', '--target=wasm32-wasi', '-fno-exceptions', '-O1'),
      },
    },
  };
}
