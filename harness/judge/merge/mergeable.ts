import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../../contract/errors.ts';
import { groupBy } from '../../system/lists.ts';
import { listSome } from '../../system/words.ts';
import type { SceneEvidence } from '../evidence.ts';
import { groupByScene, scenesOf, sourceHashOf, type Part } from './part.ts';

const SAME_CALL = 'Run every part with the same flags and config, but for --platform and --shard.';
const SAME_CHECKOUT = 'Run every part on the same commit, with the same packages installed.';

/** What parts of one run have in common, each in words. */
const SHARED: [what: string, describe: (part: Part) => string, fix: string][] = [
  ['the version of samesim', ({ samesim }) => samesim, SAME_CHECKOUT],
  [
    'the comparison with baselines',
    ({ settings }) => (settings.baseline ? 'on' : 'off (--no-baseline)'),
    SAME_CALL,
  ],
  ['the variations', ({ settings }) => settings.variations.join(',') || 'none', SAME_CALL],
  ['the seed', ({ settings }) => String(settings.seed), SAME_CALL],
  ['--scene-seed', ({ settings }) => String(settings.sceneSeed ?? 'not given'), SAME_CALL],
  ['--replay', ({ settings }) => settings.replay ?? 'not given', SAME_CALL],
  ['--repeat', ({ settings }) => String(settings.repeat ?? 'not given'), SAME_CALL],
];

/** What a shard knows of every scene, whether or not it ran it. */
const SCOPE_HASHES = [
  ['codeHash', 'the bundle'],
  ['sourceHash', 'the bundle'],
  ['baselineHash', 'the baseline'],
] as const;

/** Refuses reports that are not parts of one run. */
export function checkMergeable(parts: readonly Part[]): void {
  const [first, ...others] = parts;
  if (!first) return;
  for (const part of others) {
    for (const [what, describe, fix] of SHARED) {
      if (describe(part) !== describe(first))
        refuse(first, part, `in ${what}: ${describe(first)} against ${describe(part)}`, fix);
    }
    checkSameScenes(first, part);
  }
  checkSameHashes(parts);
  checkNoCopies(parts);
  checkSameEvidence(parts);
}

function checkSameHashes(parts: readonly Part[]): void {
  for (const [key, what] of SCOPE_HASHES) {
    const hashed = parts.flatMap((part) =>
      part.scope.scenes.map(({ name, [key]: hash }) => ({ part, name, hash })),
    );
    for (const [reference, ...others] of groupBy(
      hashed.filter(({ hash }) => hash !== undefined),
      ({ name }) => name,
    )) {
      const moved = others.find(({ hash }) => hash !== reference.hash);
      if (moved) refuse(reference.part, moved.part, `in ${what} of ${moved.name}`, SAME_CHECKOUT);
    }
  }
}

function checkNoCopies(parts: readonly Part[]): void {
  for (const [original, ...twins] of groupBy(parts, ({ startedAt }) => startedAt)) {
    const copy = twins.find((twin) =>
      isDeepStrictEqual({ ...twin, file: '' }, { ...original, file: '' }),
    );
    if (copy)
      throw new UsageError(
        `${original.file} and ${copy.file} are one and the same report. Give it once, and check that no other is lost.`,
      );
  }
}

function checkSameEvidence(parts: readonly Part[]): void {
  const usable = scenesOf(parts).filter(({ scene }) => scene.unusable === undefined);
  for (const same of groupByScene(usable).values()) {
    // A scene that did not load has less to compare, and would let the others differ from each
    // other.
    const reference = same.find(({ scene }) => scene.layout !== undefined) ?? same[0];
    for (const other of same) {
      const difference = findSceneDifference(reference.scene, other.scene);
      if (difference !== undefined) refuse(reference.part, other.part, difference, SAME_CHECKOUT);
    }
  }
}

function checkSameScenes(a: Part, b: Part): void {
  const ours = new Set(a.scope.scenes.map(({ name }) => name));
  const theirs = new Set(b.scope.scenes.map(({ name }) => name));
  const unshared = [...ours, ...theirs].filter((name) => !ours.has(name) || !theirs.has(name));
  if (unshared.length > 0) {
    const fix =
      'Run every part on the same commit and name the same scenes. To split scenes, use --shard.';
    refuse(a, b, `in their scenes: only one was asked for ${listSome(unshared)}`, fix);
  }
  const [ourCount, theirCount] = [a, b].map(({ scope }) => scope.projectSceneCount);
  if (ourCount !== theirCount)
    refuse(
      a,
      b,
      `in the project's number of scenes: ${ourCount} against ${theirCount}`,
      SAME_CHECKOUT,
    );
}

function findSceneDifference(a: SceneEvidence, b: SceneEvidence): string | undefined {
  // The replay and native sources enter the hash only once the scene has loaded.
  const haveLoaded = a.layout !== undefined && b.layout !== undefined;
  const hasSameSource = sourceHashOf(a) === sourceHashOf(b);
  if (haveLoaded && !hasSameSource)
    return `in the bundle of ${a.name}: ${a.bundleHash} against ${b.bundleHash}`;
  if (!isDeepStrictEqual(a.baseline, b.baseline)) return `in the baseline of ${a.name}`;
  return haveLoaded && a.layout !== b.layout
    ? `in the layout of ${a.name}: ${a.layout} against ${b.layout}`
    : undefined;
}

function refuse(a: Part, b: Part, how: string, fix: string): never {
  throw new UsageError(`${a.file} and ${b.file} differ ${how}. ${fix}`);
}
