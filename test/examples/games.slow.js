// Game frameworks as npm publishes them. Each must match, and a planted Math.random must be explained.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { createProject, repository } from '../support/project.js';

const GAMES = join(repository, 'examples/games');

const PLANTS = [
  {
    name: 'boardgame',
    file: 'scenes/boardgame.scene.js',
    sound: 'random.D6()',
    faulty: 'random.D6() + Math.random()',
    path: /^G\.players\[\d\]\.score$/,
  },
  {
    name: 'phaser',
    desktop: 'chromium',
    file: 'scenes/phaser.scene.js',
    sound: 'index * 9 - 170',
    faulty: 'index * 9 - 170 + Math.random()',
    path: /^\[0\]\.velocity\.x$/,
  },
  {
    name: 'babylon',
    file: 'scenes/babylon.scene.js',
    sound: '1 + level * 1.5',
    faulty: '1 + level * 1.5 + Math.random()',
    path: /^\[0\]\.position\._y$/,
  },
  {
    name: 'reef',
    folder: 'vite',
    file: 'src/steering.worker.js',
    sound: 'distance < 1 ? -1 : 0.1',
    faulty: 'distance < 1 ? -1 : Math.random()',
    path: /^\[0\]\.position\.[xyz]$/,
  },
];

test.before(() => execa('npm', ['ci', '--ignore-scripts', '--prefer-offline'], { cwd: GAMES }));

for (const { name, folder, desktop = 'node', file, sound, faulty, path } of PLANTS) {
  test.serial(`${name} matches, and a planted Math.random is explained`, async (t) => {
    const project = createProject(t, { 'package.json': { type: 'module' } });
    if (folder) project.copy(`examples/games/${folder}`, '.');
    else for (const part of ['scenes', 'baselines']) project.copy(`examples/games/${part}`, part);
    symlinkSync(join(GAMES, 'node_modules'), project.path('node_modules'), 'junction');
    t.like(await project.json(['verify', name]), { exitCode: 0, scene: { verdict: 'match' } });

    const source = project.read(file);
    const line = source.split('\n').findIndex((text) => text.includes(sound)) + 1;
    project.write(file, source.replace(sound, faulty));
    // A flaky scene is explained on its desktop alone.
    const { exitCode, scene } = await project.json(['explain', name, '--platform', desktop]);
    t.is(exitCode, 1);
    t.regex(scene.divergence.path, path);
    t.like(scene.divergence.cause, { kind: 'random', proven: true, site: `${file}:${line}` });
  });
}
