// Each property spoils one thing in evidence that passes, and expects the exit code that it calls for.
import test from 'ava';
import fc from 'fast-check';
import { exitCodeOf, judgeScenes } from '../../harness/judge/judge.ts';
import { createBaseline } from '../../harness/project/baseline-format.ts';
import { evidence, run } from '../report/support.js';

// Plans are small already, and shrinking one takes minutes.
const OPTIONS = { seed: 12, numRuns: 100, endOnFailure: true };
const DESKTOP = 'node';
const OTHER_HASH = 'f'.repeat(16);

const hash = fc.nat().map((value) => value.toString(16).padStart(16, '0'));
const dice = fc.array(fc.noBias(fc.nat()), { minLength: 8, maxLength: 8 });
const stamps = fc
  .uniqueArray(
    fc.record({
      step: fc.nat(500),
      digest: hash,
      trail: hash,
      entities: fc.nat(9),
      readings: fc.record({ hp: fc.nat(9) }),
    }),
    { minLength: 2, maxLength: 4, selector: ({ step }) => step },
  )
  .map((list) => list.toSorted((a, b) => a.step - b.step));

/** What a command is asked for. Each scene lists the variations itself, or else the command line names them. */
const plans = fc.record({
  others: fc.subarray(['chromium', 'jsc', 'node@win32-x64']),
  variations: fc.subarray(['sound', 'restore', 'clock'], { minLength: 1 }),
  areVariationsNamed: fc.boolean(),
  baseline: fc.boolean(),
  scenes: fc.array(fc.record({ layout: fc.constantFrom('f64', 'f32', 'fixed', 'mm'), stamps }), {
    minLength: 1,
    maxLength: 3,
  }),
  // The order of runs must not matter, and nor must which scene, run or stamp is at fault.
  order: dice,
  choices: dice,
});

function runOn(expected, stamps, variation = 'plain') {
  const [platform, machine = 'linux-x64'] = expected.split('@');
  const [os, arch] = machine.split('-');
  const made = run(platform, 'a', {
    variation,
    stamps: structuredClone(stamps),
    trail: stamps.at(-1).trail,
  });
  return { ...made, identity: { ...made.identity, os, arch } };
}

/** The fewest runs that the plan needs, so that none can be spared. */
function intact({ others, variations, areVariationsNamed, baseline, scenes, order }) {
  const platforms = [DESKTOP, ...others];
  const namedVariations = areVariationsNamed ? variations : [];
  const shuffled = (runs) =>
    runs
      .map((one, at) => [order[at], one])
      .sort(([a], [b]) => a - b)
      .map(([, one]) => one);
  return {
    settings: { platforms, variations: namedVariations, namedVariations, seed: 1, baseline },
    orphanBaselines: [],
    scenes: scenes.map(({ layout, stamps }, index) => {
      const plain = [DESKTOP, ...platforms].map((platform) => runOn(platform, stamps));
      const varied = variations.map((variation) => runOn(DESKTOP, stamps, variation));
      return evidence(`scene-${index}`, shuffled([...plain, ...varied]), {
        layout,
        platforms: [...platforms],
        requiredVariations: areVariationsNamed ? [] : variations,
        baseline: baseline
          ? createBaseline(layout, structuredClone(stamps), platforms, 'first')
          : undefined,
      });
    }),
  };
}

function exitCode({ scenes, settings, orphanBaselines }) {
  return exitCodeOf(judgeScenes(scenes, settings), orphanBaselines);
}

/** `spoil` gets the whole check, one of its scenes, and `pick`, which chooses from a list. `fixed` overrides parts of every plan. */
function assertExitCode(t, expected, spoil, fixed = {}) {
  const property = fc.property(plans, (plan) => {
    const check = intact({ ...plan, ...fixed });
    const choices = [...plan.choices];
    const pick = (list) => list[choices.pop() % list.length];
    spoil({ check, scene: pick(check.scenes), pick });
    return exitCode(check) === expected;
  });
  t.notThrows(() => fc.assert(property, OPTIONS));
}

const exitsWith = test.macro(assertExitCode);

function remove(list, item) {
  list.splice(list.indexOf(item), 1);
}

/** A trail takes in every step, so it stays apart once it has parted. */
function partFrom(one, stamp) {
  for (const later of one.stamps.slice(one.stamps.indexOf(stamp))) later.trail = OTHER_HASH;
  one.trail = OTHER_HASH;
}

const isVaried = ({ variation }) => variation !== 'plain';
const WITH_BASELINE = { baseline: true };

test('intact evidence passes', exitsWith, 0, () => {});

test(
  'any one run is missing',
  exitsWith,
  3,
  ({ scene, pick }) => {
    remove(scene.runs, pick(scene.runs));
  },
  { areVariationsNamed: false },
);

test(
  'any one run is missing, and a reason is given',
  exitsWith,
  3,
  ({ scene, pick }) => {
    const lost = pick(scene.runs);
    remove(scene.runs, lost);
    scene.notRun.push({
      ...(isVaried(lost) ? { variation: lost.variation } : { platform: lost.platform }),
      reason: 'it cannot',
    });
  },
  { areVariationsNamed: false },
);

test(
  'no scene did a variation that the command named',
  exitsWith,
  3,
  ({ check, pick }) => {
    const lost = pick(check.settings.namedVariations);
    for (const scene of check.scenes)
      scene.runs = scene.runs.filter(({ variation }) => variation !== lost);
  },
  { areVariationsNamed: true },
);

test('a scene has no runs', exitsWith, 3, ({ scene }) => {
  scene.runs = [];
});

test('there are no scenes', exitsWith, 3, ({ check }) => {
  check.scenes = [];
});

test('a report of a merge is missing', exitsWith, 3, ({ scene }) => {
  scene.missingReports = [{ message: 'lost', next: 'again' }];
});

test('any one run failed', exitsWith, 3, ({ scene, pick }) => {
  const failure = {
    kind: pick(['rule', 'crash', 'hang', 'platform']),
    message: pick(['boom', '']),
  };
  const noResult = { stamps: [], trail: undefined };
  // A report that is read back may hold either half of a failure without the other.
  Object.assign(pick(scene.runs), pick([{ failure, ...noResult }, { failure }, noResult]));
});

test('a run failed, beside a like one that did not', exitsWith, 3, ({ scene, pick }) => {
  scene.runs.push({
    ...pick(scene.runs),
    stamps: [],
    trail: undefined,
    failure: { kind: 'crash', message: 'boom' },
  });
});

const DIFFERENCES = {
  'its trail alone': (one, pick) => partFrom(one, pick(one.stamps)),
  'one digest alone': (one, pick) => Object.assign(pick(one.stamps), { digest: OTHER_HASH }),
  'the step of a stamp': (one) => one.stamps.at(-1).step++,
  'a stamp that it lacks': (one, pick) => remove(one.stamps, pick(one.stamps)),
};

for (const [what, change] of Object.entries(DIFFERENCES)) {
  test(`any one run differs in ${what}`, exitsWith, 1, ({ scene, pick }) =>
    change(pick(scene.runs), pick),
  );
}

test('a varied run was not the same after a restore', exitsWith, 1, ({ scene, pick }) => {
  pick(scene.runs.filter(isVaried)).restoreMismatchStep = pick([0, 7]);
});

test('a run differs once, beside a like one that agrees', exitsWith, 1, ({ scene, pick }) => {
  const odd = structuredClone(pick(scene.runs));
  partFrom(odd, pick(odd.stamps));
  scene.runs[pick(['push', 'unshift'])](odd);
});

test('a difference outweighs a check that was not made', exitsWith, 1, ({ check, scene, pick }) => {
  const odd = pick(scene.runs);
  partFrom(odd, pick(odd.stamps));
  pick(check.scenes).platforms.push('absent');
});

const BASELINE_CHANGES = {
  'a digest': ({ stamps }, pick) => Object.assign(pick(stamps), { digest: OTHER_HASH }),
  'an entity count': ({ stamps }, pick) => pick(stamps).entities++,
  'a reading': ({ stamps }, pick) => pick(stamps).readings.hp++,
  'a reading more': ({ stamps }, pick) => Object.assign(pick(stamps).readings, { score: 0 }),
  'a reading fewer': ({ stamps }, pick) => delete pick(stamps).readings.hp,
  'a stamp more': ({ stamps }) => stamps.push({ ...stamps.at(-1), step: 1000 }),
  'a stamp fewer': ({ stamps }, pick) => remove(stamps, pick(stamps)),
  'its layout': (baseline) =>
    Object.assign(baseline, { layout: baseline.layout === 'f64' ? 'f32' : 'f64' }),
};

for (const [what, change] of Object.entries(BASELINE_CHANGES)) {
  test(
    `the baseline differs in ${what}`,
    exitsWith,
    1,
    ({ scene, pick }) => change(scene.baseline, pick),
    WITH_BASELINE,
  );
}

test(
  'the baseline differs in a trail alone',
  exitsWith,
  1,
  ({ scene, pick }) => {
    // A baseline in millimetres stores no trail.
    fc.pre(scene.layout !== 'mm');
    pick(scene.baseline.stamps).trail = OTHER_HASH;
  },
  WITH_BASELINE,
);

test(
  'a scene has no baseline',
  exitsWith,
  3,
  ({ scene }) => {
    scene.baseline = null;
  },
  WITH_BASELINE,
);

test(
  'a baseline has no scene',
  exitsWith,
  3,
  ({ check }) => {
    check.orphanBaselines.push('gone');
  },
  WITH_BASELINE,
);

test('a run that --repeat asks for is missing', exitsWith, 3, ({ check }) => {
  check.settings.repeat = 3;
});

test(
  'one case of a variation is missing',
  exitsWith,
  3,
  ({ scene }) => {
    scene.askedCases = ['30 fps', '60 fps'].map((label) => ({ variation: 'render', case: label }));
    scene.runs.push({ ...runOn(DESKTOP, scene.runs[0].stamps, 'render'), case: '30 fps' });
  },
  { areVariationsNamed: false },
);

test(
  'one scene lacks a named variation, and no reason is given',
  exitsWith,
  3,
  ({ check, scene }) => {
    check.scenes.push({ ...scene, name: 'bare', runs: scene.runs.filter((one) => !isVaried(one)) });
  },
  { areVariationsNamed: true },
);

test('a varied run differs, on a runtime that has no plain run', (t) => {
  const check = intact(fc.sample(plans, OPTIONS)[0]);
  const odd = check.scenes[0].runs.find(isVaried);
  odd.identity.runtime = 'Node 99.0.0';
  partFrom(odd, odd.stamps[0]);
  t.not(exitCode(check), 0);
});

test(
  'a baseline was asked for, and a scene holds no word of one',
  exitsWith,
  3,
  ({ scene }) => {
    delete scene.baseline;
  },
  WITH_BASELINE,
);
