import test from 'ava';
import which from 'which';
import { catalog } from '../../faults/catalog.js';
import { faultsProject } from '../../faults/project.js';
import { testNeeding } from '../../support/needs.js';

/** The repaired twins, grouped by the flags that catch their faults, so that they share commands. */
function twinChecks() {
  const checks = new Map();
  for (const { name, variation, alsoUnder = [], platform = 'node', repeat } of catalog) {
    const variations = [variation ?? [], alsoUnder].flat().sort();
    const check = {
      platform: variations.includes('capture') ? 'chromium' : platform,
      variations,
      repeat,
    };
    const key = JSON.stringify(check);
    if (!checks.has(key)) checks.set(key, { ...check, names: [] });
    checks.get(key).names.push(`${name}-repaired`);
  }
  return checks.values();
}

// test/explain shows that each fault is caught.
for (const { names, platform, variations, repeat } of twinChecks()) {
  const testHere =
    platform === 'jsc' ? testNeeding('jsc', which.sync('jsc', { nothrow: true })) : test.serial;
  const flags = ['--platform', platform];
  if (variations.length > 0) flags.push('--variation', variations.join());
  if (repeat) flags.push('--repeat', String(repeat));
  testHere(`a repaired twin passes what catches its fault: ${flags.join(' ')}`, async (t) => {
    const { exitCode, report, all } = await faultsProject(t).json([
      'verify',
      '--no-baseline',
      ...names,
      ...flags,
    ]);
    t.is(exitCode, 0, all);
    t.deepEqual(report.scenes.map(({ name }) => name).sort(), names.toSorted());
    // Exit 0 needs only one of the scenes to have done each variation.
    for (const { name, runs } of report.scenes) {
      const done = new Set(runs.map(({ variation }) => variation));
      t.deepEqual([...done].sort(), ['plain', ...variations].sort(), name);
      const plain = runs.filter((run) => run.platform === platform && run.variation === 'plain');
      t.true(
        plain.length >= (repeat ?? 1),
        `${name} had ${plain.length} plain runs on ${platform}`,
      );
    }
  });
}
