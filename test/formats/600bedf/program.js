// A program written against the release. It prints what it is offered and what each call answers.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import * as samesim from 'samesim';
import { createRecorder } from 'samesim/recorder';

const require = createRequire(import.meta.url);
const manifest = require('samesim/package.json');
const bin = join(dirname(require.resolve('samesim/package.json')), manifest.bin.samesim);
const run = (...words) => spawnSync(process.execPath, [bin, ...words], { encoding: 'utf8' });

/** Keys whose values are promised too, and not only their types. */
const EXACT = /\.(format|command|exitCode|verdict|problems\[\]|outcome|kind|proven|step|entity|field|written\[\])$/;
const answers = {};

function note(title, value) {
  const lines = new Set();
  const visit = (item, path) => {
    const type = item === null ? 'null' : Array.isArray(item) ? 'array' : typeof item;
    if (type === 'undefined') return;
    lines.add(`${path}: ${EXACT.test(path) ? JSON.stringify(item) : type}`);
    if (type === 'array') for (const member of item) visit(member, `${path}[]`);
    if (type !== 'object') return;
    for (const key of Object.keys(item)) visit(item[key], `${path}.${key.replace(/^[\da-f]{16}$/, 'HASH')}`);
  };
  visit(value, '');
  answers[title] = [...lines].sort();
}

for (const entry of ['samesim', 'samesim/eslint', 'samesim/portable-math', 'samesim/recorder']) {
  const exported = Object.entries(await import(entry));
  answers[entry] = exported.map(([name, value]) => `${name}: ${typeof value}`);
}
const { default: preset } = await import('samesim/eslint');
answers['the lint rules'] = preset.flatMap(({ rules = {} }) => Object.keys(rules));
answers['samesim/samesim.h'] = [`exists: ${existsSync(require.resolve('samesim/samesim.h'))}`];

for (const command of ['verify', 'sanity', 'rebaseline', 'explain', 'merge', 'init', 'list', 'doctor', 'android', 'install']) {
  const flags = run(command, '--help').stdout.matchAll(/^ +(?:-\w, )?(--[a-z-]+)/gm);
  answers[`${command} --help`] = [...flags].map(([, flag]) => flag);
}

const recorder = createRecorder();
recorder.record({ left: true });
answers.recorder = [recorder.text(), `steps: ${recorder.steps}`];

const events = [];
const common = {
  cwd: '.',
  config: 'samesim.config.json',
  platforms: ['node'],
  timeout: 600,
  jobs: 2,
  signal: new AbortController().signal,
  onProgress: (event) => events.push(event),
};
const check = { ...common, scenes: ['duel'], variations: ['restore'], repeat: 2, seed: 3 };
note('verify', await samesim.verify({ ...check, baseline: true, shard: '1/1', reports: 'part' }));
note('onProgress', events);
note('merge', await samesim.merge({ cwd: '.', files: ['part'], expect: ['node', 'jsc'], reports: 'whole' }));
note('sanity', await samesim.sanity({ ...common, scenes: ['f32'] }));
note('list', await samesim.list({ scenes: ['duel', 'fall'] }));
note('doctor', await samesim.doctor({ platforms: ['node'] }));
rmSync('baselines/duel.json');
writeFileSync('baselines/gone.json', JSON.stringify(require('./baselines/f32.json')));
const storing = { scenes: ['duel'], reason: 'again', dropPlatforms: [], prune: true };
note('rebaseline', await samesim.rebaseline({ ...storing, from: 'part/report.json' }));

writeFileSync(
  'scenes/dice.scene.js',
  `export default { steps: [4], layout: 'f64', create() {
    let steps = 0, x = 1;
    return { step() { if (++steps === 3) x += Math.random(); }, transforms: (out) => out.add2d('die', x, 0, 0) };
  } };`,
);
note('explain', await samesim.explain({ ...common, scene: 'dice', baseline: false }));

mkdirSync('empty');
note('init', await samesim.init({ cwd: 'empty', platforms: ['node'] }));

const refusal = await samesim.verify({ scenes: ['none'] }).catch((error) => error);
answers.UsageError = [`thrown: ${refusal instanceof samesim.UsageError}`, `name: ${refusal.name}`];

for (const line of [
  'verify f32 --no-baseline --platform node --variation sound --repeat 2 --timeout 600 --jobs 1 --seed 2 --shard 1/1 --reports out --config samesim.config.json',
  'verify none',
]) {
  const { status, stdout } = run(...line.split(' '), '--json');
  note(line, { exitCode: status, printed: JSON.parse(stdout) });
}

console.log(JSON.stringify(answers, null, 1));
