import { readFileSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { UsageError } from '../../harness/contract/errors.ts';
import { readBaseline } from '../../harness/project/baselines.ts';
import { readDump } from '../../harness/project/dump.ts';
import { openProject } from '../../harness/project/project.ts';
import { parseReplay, readReplay } from '../../harness/project/replay.ts';
import { counterScene, createProject } from '../support/project.js';

const SAVED_AS = {
  'a BOM': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'UTF-16LE with a BOM': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16LE without one': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'blank lines at the end': (text) => `${text}\n \n\n`,
  'no final newline': (text) => text.trimEnd(),
  'trailing spaces': (text) => text.replaceAll('\n', ' \t\n'),
};

const stamp = {
  step: 6,
  digest: '00000000000000ab',
  entities: 1,
  trail: '00000000000000cd',
  readings: { poäng: 1, rng: '7n', zero: '-0' },
};
const baseline = {
  format: 1,
  reason: 'första',
  platforms: ['node'],
  layout: 'f64',
  stamps: [stamp],
};
const pretty = (data) => `${JSON.stringify(data, null, 2)}\n`;

async function baselineFrom(t, contents) {
  return readBaseline(
    await openProject({ cwd: createProject(t, { 'baselines/a.json': contents }).root }),
    'a',
  );
}

for (const [how, save] of Object.entries(SAVED_AS)) {
  test(`config, baseline and replay files are read with ${how}`, async (t) => {
    const project = createProject(t, {
      'samesim.config.json': save(pretty({ scenes: 'scèner', jobs: 3 })),
      'r.jsonl': save('{"format":1}\n{"k":"å"}\nnull\n'),
    });
    t.like(await openProject({ cwd: project.root }), {
      scenesFolder: project.path('scèner'),
      jobs: 3,
    });
    t.deepEqual(await baselineFrom(t, save(pretty(baseline))), baseline);
    t.deepEqual(await readReplay(project.path('r.jsonl'), 'r.jsonl', 2), ['{"k":"å"}', 'null']);
  });
}

const dump = readFileSync(new URL('../formats/1/dumps/alice.desync', import.meta.url), 'utf8');

for (const [how, save] of Object.entries({
  ...SAVED_AS,
  'CRLF that was converted twice': (text) => text.replaceAll('\n', '\r\r\n'),
  'indented lines': (text) => text.replace(/^/gm, '    '),
})) {
  test(`a dump is read with ${how}`, async (t) => {
    const project = createProject(t, { clean: dump, saved: save(dump) });
    const saved = await readDump(project.path('saved'), 'a');
    t.like(saved, { about: 'Åsa, 1.0', checksums: { length: 5 }, states: { length: 3 } });
    t.deepEqual(saved, await readDump(project.path('clean'), 'a'));
  });
}

test("a config's folders may be written as on Windows", async (t) => {
  const config = { scenes: '.\\test\\scenes', baselines: 'test\\baselines\\' };
  const project = createProject(t, { 'samesim.config.json': config });
  t.like(await openProject({ cwd: project.root }), {
    scenesFolder: project.path('test/scenes'),
    baselinesFolder: project.path('test/baselines'),
  });
});

test('a damaged baseline is exit 2, and the other scenes are still judged', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene(),
    'scenes/b.scene.js': counterScene(),
    'baselines/a.json': `<<<<<<< HEAD\n${pretty(baseline)}`,
  });
  const { exitCode, report, stderr } = await project.json(['verify', '--platform', 'node']);
  t.like(
    { exitCode, ...report },
    { exitCode: 2, scenes: [{ verdict: 'unverified', runs: [] }, { verdict: 'unbaselined' }] },
  );
  t.regex(stderr, /baselines\/a\.json, line 1: there is a merge conflict/);
});

test('a baseline may have its keys in any order and its hex in upper case', async (t) => {
  const reversed = (object) => Object.fromEntries(Object.entries(object).reverse());
  const shouting = reversed({
    ...stamp,
    digest: stamp.digest.toUpperCase(),
    trail: stamp.trail.toUpperCase(),
  });
  t.deepEqual(
    await baselineFrom(t, pretty(reversed({ ...baseline, stamps: [shouting] }))),
    baseline,
  );
});

const BAD_BASELINES = [
  ['is empty', '', /is empty/],
  ['is cut short', pretty(baseline).slice(0, 120), /cut short/],
  [
    'has conflict marks',
    pretty(baseline).replace('  "layout"', '<<<<<<< HEAD\n  "layout"'),
    /line 7: there is a merge conflict/,
  ],
  ['has a newer format', { format: 2 }, /format 2.*Upgrade samesim/],
  ['has no format', { ...baseline, format: undefined }, /no format number/],
  ['is nested past the stack', `${'['.repeat(99_999)}x`, /line 1: this is not JSON/],
  ['is null', 'null', /no format number/],
  ['has no stamps', { ...baseline, stamps: [] }, /stamps is \[\]/],
  [
    'has a short digest',
    { ...baseline, stamps: [{ ...stamp, digest: 'ab' }] },
    /stamps\[0\]\.digest is "ab": expected 16 hex digits/,
  ],
  [
    'has lost a trail',
    { ...baseline, stamps: [{ ...stamp, trail: undefined }] },
    /step 6 has no trail/,
  ],
  ['has one stamp twice', { ...baseline, stamps: [stamp, stamp] }, /out of order/],
  ['is in a Windows code page', Buffer.from(pretty(baseline), 'latin1'), /not UTF-8/],
];

for (const [fault, contents, message] of BAD_BASELINES) {
  test(`a baseline that ${fault} is refused by name`, async (t) => {
    const error = await t.throwsAsync(baselineFrom(t, contents), {
      instanceOf: UsageError,
      message,
    });
    t.regex(error.message, /^baselines\/a\.json/);
  });
}

for (const [contents, message] of [
  [{ platfroms: ['node'] }, /unknown key "platfroms". Did you mean "platforms"/],
  [{ timeout: '60' }, /timeout is "60": expected number/],
  [{ platforms: [] }, /platforms is \[\]/],
  [{ variations: ['clok'] }, /"clok". Did you mean "clock"/],
  [{ reports: 'baselines' }, /one folder/],
  ['{\n  // Nightly\n  "jobs": 2\n}', /line 2.*no comments/],
  ['// Nightly\n{}', /line 1: .*no comments/],
  ['{\n  "platforms": [\n    "node",\n  ]\n}', /line 4: .*no trailing commas/],
  ['{\n  "scenes": “scenes”\n}', /line 2: this is not JSON/],
  ['{ "scenes": "test\\scenes" }', /line 1: .*\/ in paths/],
  ['{ "baselines": "test\\baselines" }', /baselines is .* lone backslash/],
]) {
  test(`the config ${JSON.stringify(contents)} is refused by name`, async (t) => {
    const error = await t.throwsAsync(
      openProject({ cwd: createProject(t, { 'samesim.config.json': contents }).root }),
      { instanceOf: UsageError, message },
    );
    t.regex(error.message, /^samesim\.config\.json/);
  });
}

for (const [fault, text, message] of [
  ['is empty', '', /line 1: the replay is empty/],
  ['has no header', '{"up":true}\n{}\n{}\n', /line 1 has no format number/],
  ['has a newer format', '{"format":2}\n{}\n{}\n', /line 1 has format 2/],
  ['is malformed', '{"format":1}\n{up}\n{}\n', /line 2 is not JSON/],
  ['is malformed past the last stamp', '{"format":1}\n{}\n{}\n{up}\n', /line 4 is not JSON/],
  ['has a blank line', '{"format":1}\n{}\n\n{}\n', /line 3 is blank/],
  ['is cut inside a line', '{"format":1}\n{}\n{"up":tr', /line 3: the replay is cut short/],
  ['is cut inside a number', '{"format":1}\n125\n12', /line 3: the number here may be cut short/],
  [
    'is shorter than the last stamp',
    '{"format":1}\n{}\n',
    /ends at line 2, with the input of step 1, .* step 2/,
  ],
]) {
  test(`a replay that ${fault} is refused with its line`, (t) => {
    t.throws(() => parseReplay(text, 'duel.jsonl', 2), { instanceOf: UsageError, message });
  });
}

const snapshots = fc.array(
  fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.stringify(value)),
  { minLength: 1, maxLength: 6 },
);
const outcomeOf = (text, lastStep) => {
  try {
    return parseReplay(text, 'r', lastStep);
  } catch (error) {
    if (error instanceof UsageError && /line \d/.test(error.message)) return 'refused';
    throw error;
  }
};

test('a replay cut anywhere gives the whole inputs or is refused', (t) => {
  fc.assert(
    fc.property(snapshots, fc.nat(), (lines, cut) => {
      const text = `{"format":1}\n${lines.join('\n')}\n`;
      t.deepEqual(outcomeOf(text, lines.length), lines);
      const outcome = outcomeOf(text.slice(0, cut % text.length), lines.length);
      if (outcome !== 'refused') t.deepEqual(outcome, lines);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a replay damaged anywhere gives one JSON value a step or is refused', (t) => {
  fc.assert(
    fc.property(
      snapshots,
      fc.nat(),
      fc.nat(3),
      fc.string({ unit: fc.constantFrom(...'\n{}[]",:\\ 0é\0'), maxLength: 3 }),
      (lines, place, lost, junk) => {
        const text = `{"format":1}\n${lines.join('\n')}\n`;
        const at = place % text.length;
        const outcome = outcomeOf(text.slice(0, at) + junk + text.slice(at + lost), lines.length);
        t.true(
          outcome === 'refused' || outcome.map((line) => JSON.parse(line)).length === lines.length,
        );
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
