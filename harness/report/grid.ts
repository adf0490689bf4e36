// Scenes by platforms and variations, as the page and the summary show them.
import { VARIATION_NAMES, type VariationName } from '../contract/scene.ts';
import type { Run } from '../judge/evidence.ts';
import {
  allAgree,
  identityKey,
  identityLabel,
  isFinished,
  isFinishedPlain,
  machineName,
  platformOf,
  ranOn,
  representatives,
} from '../judge/runs.ts';
import type { SceneReport } from '../judge/verdict.ts';
import { unique } from '../system/lists.ts';
import { tagIfUnderWine } from './words.ts';

export interface PlatformColumn {
  title: string;
  /** `NAME@OS-ARCH`, or only NAME if that is all that is known. */
  name: string;
  /** Its `identityKey`. Absent if it was expected and never ran. */
  key?: string;
  isEmulated: boolean;
}

export interface Cell {
  /** `none`: it was not required here. */
  state: 'same' | 'differs' | 'gap' | 'none';
  text: string;
}

/** No state is told by colour alone. */
export const SIGNS: Record<Cell['state'], string> = {
  same: '✓',
  differs: '≠',
  gap: '!',
  none: '–',
};

export const LEGEND =
  'Runs with the same letter gave the same result, bit for bit. ' +
  '✓ agrees, ≠ differs, ! was required and has no result, – was not required.';

export function platformColumns(scenes: readonly SceneReport[]): PlatformColumn[] {
  const identities = representatives(scenes);
  const expected = unique(scenes.flatMap(({ platforms }) => platforms));
  const names = new Set([
    ...expected.map(platformOf),
    ...identities.map(({ platform }) => platform),
  ]);
  const neverRan = expected.filter((entry) => !identities.some((run) => ranOn(run, entry)));
  return [...names].flatMap((name): PlatformColumn[] => [
    ...identities
      .filter(({ platform }) => platform === name)
      .map((run) => ({
        title: tagIfUnderWine(identityLabel(run, identities), run.identity),
        name: machineName(run.identity),
        key: identityKey(run),
        isEmulated: Boolean(run.identity.emulated),
      })),
    ...neverRan
      .filter((entry) => platformOf(entry) === name)
      .map((entry) => ({ title: entry, name: entry, isEmulated: false })),
  ]);
}

export function variationColumns(scenes: readonly SceneReport[]): VariationName[] {
  const named = new Set(
    scenes.flatMap(({ runs, notRun }) => [...runs, ...notRun].map(({ variation }) => variation)),
  );
  return VARIATION_NAMES.filter((name) => named.has(name));
}

/** The name of `scene.agreement[index]`. */
export function resultLetter(index: number): string {
  return index < 26 ? String.fromCharCode(65 + index) : `R${index + 1}`;
}

export function platformCell(scene: SceneReport, { name, key }: PlatformColumn): Cell {
  const plain = scene.runs.filter(({ variation }) => variation === 'plain');
  const runs = plain.filter((run) => identityKey(run) === key);
  if (runs.length > 0) return cellOf(scene, runs, () => plain.find(isFinished));
  const isLacking = scene.platforms.some(
    (entry) => [name, platformOf(name)].includes(entry) && !plain.some((run) => ranOn(run, entry)),
  );
  return { state: isLacking ? 'gap' : 'none', text: 'not run' };
}

export function variationCell(scene: SceneReport, name: VariationName): Cell {
  const runs = scene.runs.filter(({ variation }) => variation === name);
  if (runs.length === 0)
    return { state: scene.requiredVariations.includes(name) ? 'gap' : 'none', text: 'not run' };
  return cellOf(scene, runs, (run) =>
    scene.runs.find((other) => isFinishedPlain(other) && identityKey(other) === identityKey(run)),
  );
}

export function baselineCell({ baseline, agreement }: SceneReport): Cell {
  if (baseline === null) return { state: 'gap', text: 'none' };
  if (baseline === undefined || agreement.length === 0)
    return { state: 'none', text: 'not compared' };
  const index = agreement.findIndex(({ matchesBaseline }) => matchesBaseline);
  return index === -1
    ? { state: 'differs', text: 'differs' }
    : { state: index === 0 ? 'same' : 'differs', text: resultLetter(index) };
}

function cellOf(
  scene: SceneReport,
  runs: readonly Run[],
  referenceOf: (run: Run) => Run | undefined,
): Cell {
  const finished = runs.filter(isFinished);
  const indexes = new Set(finished.map((run) => scene.runs.indexOf(run)));
  const letters = scene.agreement.flatMap((group, index) =>
    group.runs.some((run) => indexes.has(run)) ? resultLetter(index) : [],
  );
  const text = letters.length > 3 ? `${letters.length} results` : letters.join(' ');
  if (finished.some((run) => !allAgree([referenceOf(run) ?? run, run])))
    return { state: 'differs', text };
  if (!finished.every(referenceOf)) return { state: 'gap', text: 'not compared' };
  return finished.length < runs.length ? { state: 'gap', text: 'failed' } : { state: 'same', text };
}
