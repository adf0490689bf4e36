import { chmodSync } from 'node:fs';
import { execa } from 'execa';
import { findRuntime } from '../../scripts/install/optional/runtimes.ts';
import { createProject } from '../support/project.js';
import { byName, checkFaults, faultyScenes, WHOLE } from '../workers/scenes.js';
import { checkAll, checkWorkerOfOwnScript, FOREIGN_ENVIRONMENT } from './contract.js';
import { checkMissingFiles, checkServedFiles } from './served-files.js';
import { openPlatform, testWith } from './support.js';

Object.assign(process.env, FOREIGN_ENVIRONMENT);

for (const [kind, title] of [
  ['bun', 'Bun'],
  ['deno', 'Deno'],
]) {
  const path = findRuntime(kind);
  const runtime = async () =>
    `${title} ${/\d+\.\d+\.\d+/.exec((await execa(path, ['--version'])).stdout)[0]}`;

  testWith(kind)(`${kind} keeps the contract, and says itself what it is`, async (t) => {
    const platform = await openPlatform(t, kind);
    t.deepEqual(platform.identity, {
      platform: kind,
      os: process.platform,
      arch: process.arch,
      runtime: await runtime(),
    });
    await checkAll(t, platform);
  });

  testWith(kind)(`${kind} serves public files, and names the missing ones`, async (t) => {
    const platform = await openPlatform(t, kind);
    await checkServedFiles(t, platform);
    await checkMissingFiles(t, platform);
  });

  testWith(kind)(`${kind} does not pass a run that ends early`, async (t) => {
    const platform = await openPlatform(t, kind);
    const messageOf = async (scene) => (await platform.run(scene)).failure?.message ?? 'it passed';
    t.regex(
      await messageOf({ create: 'await new Promise(() => {});' }),
      /nothing is left to resolve/,
    );
    t.regex(await messageOf({ step: 'process.exit(0);' }), /exit with code 0 before/);
  });

  testWith(kind)(`workers agree on node and ${kind}, where faults count too`, async (t) => {
    const project = createProject(t, { ...WHOLE, ...faultyScenes(`globalThis.${title}`) });
    const { report } = await project.json([
      'verify',
      '--no-baseline',
      '--platform',
      kind,
      '--timeout',
      '20',
    ]);
    const scenes = byName(report);
    t.like(
      scenes.whole,
      { verdict: 'agreed', notices: [] },
      JSON.stringify(scenes.whole.runs.map(({ failure }) => failure)),
    );
    checkFaults(t, scenes, kind);
    await checkWorkerOfOwnScript(t, await openPlatform(t, kind));
  });

  testWith(kind, 'linux')(`${title} as a named Node is never called Node`, async (t) => {
    const platformSettings = {
      named: { kind: 'node', path },
      far: { kind: 'node', prefix: ['env'], path },
      [kind]: { path: process.execPath },
    };
    const project = createProject(t, { 'samesim.config.json': { platformSettings } });
    const { report } = await project.json(['doctor', '--platform', `named,far,${kind}`], {
      env: { [`SAMESIM_${kind.toUpperCase()}`]: '' },
    });
    const [, named, far, mistaken] = report.platforms;
    t.like(named, { works: true, identity: { runtime: await runtime() } });
    t.like(far, { works: false, problem: `this is ${await runtime()}, and not Node` });
    t.regex(mistaken.problem, new RegExp(`is Node ${process.versions.node}, and not ${title}$`));
  });
}

testWith('bun')("bun's jit variation turns its optimising compiler off", async (t) => {
  const platform = await openPlatform(t, 'bun');
  const scene = {
    top: "const { numberOfDFGCompiles } = globalThis.require('bun:jsc'), hot = (a) => a + 1;",
    step: 'x = hot(x);',
    hooks: 'readings: () => ({ compiles: numberOfDFGCompiles(hot) })',
  };
  const compiles = async (conditions) =>
    (await platform.run(scene, conditions)).result.stamps[1].readings.compiles;
  // What JavaScriptCore answers when it has no such compiler.
  const NO_COMPILER = 1_000_000;
  t.not(await compiles(), NO_COMPILER);
  t.is(await compiles({ jit: 'baseline' }), NO_COMPILER);
});

testWith('deno')('deno takes the jit and locale variations', async (t) => {
  const { result, failure } = await (
    await openPlatform(t, 'deno')
  ).run(
    { hooks: "readings: () => ({ order: 'ä'.localeCompare('z'), hour: new Date(0).getHours() })" },
    { jit: 'baseline', locale: { language: 'sv-SE', timeZone: 'Asia/Tokyo' } },
  );
  t.is(failure, undefined);
  t.deepEqual(result.stamps[0].readings, { order: 1, hour: 9 });
});

testWith('deno', 'linux')("the project's own Deno comes before the machine's", async (t) => {
  const project = createProject(t, { 'node_modules/.bin/deno': '#!/bin/sh\necho its own >&2\n' });
  chmodSync(project.path('node_modules/.bin/deno'), 0o755);
  const { stdout } = await project.run(['doctor', '--platform', 'deno'], {
    env: { SAMESIM_DENO: '' },
  });
  t.regex(stdout, /did not answer as Deno does: its own/);
});
