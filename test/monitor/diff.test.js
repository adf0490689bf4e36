import test from 'ava';
import { diff, UsageError } from '../../dist/index.js';
import { createProject } from '../support/project.js';
import { dumpOf, inputAt, playDuel } from './support.js';

const compare = (t, a, b, options) =>
  diff({ cwd: createProject(t, { a, b }).root, files: ['a', 'b'], ...options });

test('the same inputs with different states: the step, the path and both values', async (t) => {
  const project = createProject(t, {
    'a.desync': playDuel(),
    'b.desync': playDuel({ hasWindow: true, steps: 45 }),
  });
  const { exitCode, report } = await project.json(['diff', 'a.desync', 'b.desync']);
  t.is(exitCode, 1);
  t.like(report, {
    command: 'diff',
    comparedSteps: 40,
    divergence: { kind: 'simulation', step: 30, path: 'players[0].hp', values: ['90', '89'] },
    next: 'npx samesim diff a.desync b.desync --scene SCENE',
  });
  t.regex(report.notes.join(), /only b\.desync goes on from step 40 to step 45/);
});

test('inputs and seeds that differ are not blamed on the sim', async (t) => {
  const lost = (step) => inputAt(step === 30 ? 3 : step);
  t.like((await compare(t, playDuel(), playDuel({ input: lost }))).divergence, {
    kind: 'inputs',
    step: 30,
    path: 'players[0].hp',
    input: { step: 30, path: 'input.bob.fire', values: ['true', 'false'] },
  });
  t.like((await compare(t, playDuel(), playDuel({ seed: 8 }))).divergence, {
    kind: 'seed',
    step: 1,
  });
  t.like(await compare(t, playDuel(), playDuel({ seed: '7' })), {
    exitCode: 1,
    divergence: { kind: 'seed', step: 0, checksums: undefined },
  });
});

test('the order of keys in an input is no difference, and is said if the states differ', async (t) => {
  const input = (step) => ({ bob: inputAt(step).bob, alice: inputAt(step).alice });
  t.like(await compare(t, playDuel(), playDuel({ input })), { exitCode: 0, notes: [] });
  const report = await compare(t, playDuel(), playDuel({ input, hasWindow: true }));
  t.is(report.divergence.kind, 'simulation');
  t.regex(report.notes[0], /keys in another order, first at step 1/);
});

test('a difference older than the kept states has its step and no path', async (t) => {
  const project = createProject(t, { a: playDuel(), b: playDuel({ hasWindow: true, keep: 10 }) });
  const { divergence } = await diff({ cwd: project.root, files: ['a', 'b'] });
  t.like(divergence, { step: 30, path: undefined, later: { step: 31, path: 'players[0].hp' } });
  const { stdout } = await project.run(['diff', 'a', 'b']);
  t.regex(stdout, /step 30 is older than the kept states of b\b.*keep: 11/);
});

test('states that part and meet again are a desync', async (t) => {
  const report = await compare(t, dumpOf([1, 2, 3, 4], { keep: 2 }), dumpOf([1, 0, 3, 4]));
  t.like(report, { exitCode: 1, divergence: { step: 2, path: undefined, later: undefined } });
  t.deepEqual(report.notes, ['the checksums agree again at step 3']);
});

test('what proves nothing does not pass in silence', async (t) => {
  t.like(await compare(t, playDuel(), playDuel({ steps: 0 })), { exitCode: 3, comparedSteps: 0 });
  const still = dumpOf([{ f() {} }, { f() {} }]);
  const report = await compare(t, still, still);
  t.regex(report.notes.join('\n'), /cannot be hashed[^]*never changes/);
  t.like(report, {
    exitCode: 3,
    next: 'give monitor.step() the live data, and take both dumps again',
  });
  const refuses = (pending, message) => t.throwsAsync(pending, { instanceOf: UsageError, message });
  await refuses(compare(t, playDuel(), playDuel({ ignore: [] })), /b ignores nothing/);
  await refuses(compare(t, still, still, { platforms: ['firefox'] }), /Add --scene/);
  await refuses(compare(t, still, still, { files: ['a'] }), /two dumps, and got 1/);
  await refuses(compare(t, still, still, { files: ['a', './a'] }), /are one file/);
  await refuses(compare(t, still, still, { files: ['a', 'c'] }), /dump c does not exist/);
  await refuses(compare(t, still, still, { files: ['a', '.'] }), /is a folder/);
});

test('a dump as people save it gives the same answer', async (t) => {
  const [a, b] = [false, true].map((hasWindow) => playDuel({ hasWindow, about: 'Åsa 🎮' }));
  const clean = await compare(t, a, b);
  t.is(clean.dumps[1].about, 'Åsa 🎮');
  const windows = `\ufeff${b.replaceAll('\n', '\r\n')}\r\n`;
  for (const saved of [windows, Buffer.from(windows, 'utf16le'), b.trimEnd(), `\n${b}`])
    t.deepEqual(await compare(t, a, saved), clean);
});

test("a player's text stays text in the terminal", async (t) => {
  const text = '\u001b]0;x\u0007\u009b2J\u202e\r\n::error::##[error]';
  const dump = (value) =>
    dumpOf([{ [text]: text + value, f: { [text]() {} } }], {
      seed: text + value,
      about: text,
      inputs: [{ [text]: value }],
    }).replace('"notices":[', `$&${JSON.stringify(text)},`);
  const project = createProject(t, { a: dump(1), b: dump(2) });
  for (const flags of [[], ['--json']]) {
    const { exitCode, all } = await project.run(['diff', 'a', 'b', ...flags]);
    t.is(exitCode, 1);
    t.regex(all, /\\u001b\]0;x/);
    t.notRegex(all, /(?!\n)\p{Cc}|\u202e|^\s*::|##\[/mu);
  }
});
