import { judgeScenes } from '../../harness/judge/judge.ts';
import { createBaseline } from '../../harness/project/baseline-format.ts';
import { createReport } from '../../harness/report/report.ts';

delete process.env.GITHUB_STEP_SUMMARY;

/** It means something in HTML, XML, Markdown, a shell and a CI log. */
export const MARKED_UP =
  '<img src=x onerror=alert(1)></details>]]>&amp;"\'|\\|`*b*` ``` [l](x) @team :+1: $x$';

const settings = {
  platforms: ['node', 'other'],
  variations: [],
  namedVariations: [],
  seed: 1,
  baseline: true,
};

/** Runs with the same `result`, a hex digit, agree. */
export function run(platform, result = 'a', { readings = { hp: 10 }, emulated, ...more } = {}) {
  const hash = result.repeat(16);
  return {
    platform,
    variation: 'plain',
    identity: { platform, os: 'linux', arch: 'x64', runtime: 'Node 20.19.0', emulated },
    durationMs: 5,
    stamps: [{ step: 10, digest: hash, entities: 2, skipped: 0, trail: hash, readings }],
    trail: hash,
    ...more,
  };
}

export function evidence(name, runs = [run('node'), run('node'), run('other')], more = {}) {
  const baseline = createBaseline('f64', run('node').stamps, ['node'], 'first');
  const scene = {
    name,
    file: `scenes/${name}.scene.js`,
    bundleHash: 'b0',
    layout: 'f64',
    holes: [],
    platforms: ['node', 'other'],
  };
  return { ...scene, requiredVariations: [], runs, notRun: [], baseline, stepTrails: {}, ...more };
}

/** A scene is compared with a baseline unless it has no word of one. */
const judge = (scene) =>
  judgeScenes([scene], { ...settings, baseline: scene.baseline !== undefined });

export function reportOf(scenes, more = {}) {
  return createReport({
    command: 'verify',
    startedAt: new Date(),
    settings,
    scenes: scenes.flatMap(judge),
    orphanBaselines: [],
    ...more,
  });
}

/** A scene for each verdict, named after it. */
export function everyVerdict() {
  const twice = [run('node'), run('node')];
  const varied = run('node', 'b', { variation: 'render', case: '144 fps' });
  return reportOf([
    evidence('match', [
      ...twice.map((one) => ({ ...one })),
      run('other', 'a', { emulated: 'QEMU 10' }),
    ]),
    evidence('agreed', undefined, { baseline: undefined }),
    evidence('unbaselined', undefined, { baseline: null }),
    evidence('unverified', twice),
    evidence('changed', [
      run('node', 'c', { readings: { hp: 7 } }),
      run('node', 'c'),
      run('other', 'c'),
    ]),
    evidence('diverged', [...twice, run('other', 'b')]),
    evidence('fragile', [...twice, run('other'), varied, { ...varied }]),
    evidence('flaky', [run('node'), run('node', 'b'), run('other')]),
  ]);
}

/** Users' text in every place that it can reach. */
export function markedUpReport(text) {
  const readings = { [text]: 1 };
  const failure = {
    kind: 'crash',
    message: text,
    stack: [text],
    output: `${text}\n${text}`,
    remedy: text,
  };
  const odd = run('other', 'b', { readings, emulated: text });
  Object.assign(odd.identity, { runtime: text, details: { [text]: text } });
  const runs = [
    run('node'),
    run('node'),
    odd,
    run('other', 'b', { failure, identity: odd.identity }),
  ];
  const scene = evidence(text, runs, {
    holes: [text],
    notRun: [{ variation: 'jit', reason: text }],
  });
  scene.baseline.reason = text;
  const report = reportOf([scene, evidence('plain')], { orphanBaselines: [text] });
  const entities = [[{ id: text, x: 0, y: 0, z: 0 }], [{ id: text, x: 1, y: 0, z: 0 }]];
  Object.assign(report.scenes[0], { explained: 'diverged', notes: [text] });
  report.scenes[0].divergence = {
    step: 3,
    sides: [text, text],
    difference: 'value',
    entity: text,
    field: 'x',
    values: [text, text],
    entityCounts: [1, 1],
    differingEntities: 1,
    cause: {
      kind: 'math',
      proven: true,
      summary: text,
      callers: [text],
      evidence: text,
      ruledOut: [text],
      notTested: [text],
    },
    drift: {
      distances: [
        { step: 3, distance: 0 },
        { step: 10, distance: 1 },
      ],
      worlds: { step: 10, entities },
    },
  };
  return { ...report, writeError: text };
}
