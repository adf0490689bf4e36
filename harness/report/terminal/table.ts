import type { Stamp } from '../../contract/stamp.ts';
import type { Run } from '../../judge/evidence.ts';
import { allAgree, identityKey, isFinished, resultKey } from '../../judge/runs.ts';
import type { SceneReport } from '../../judge/verdict.ts';
import { groupBy } from '../../system/lists.ts';
import { platformColumns, variationCell, variationColumns } from '../grid.ts';
import { hasEntities } from '../words.ts';
import { formatTable, paintVerdict, printable, type Paint } from './style.ts';

/** Scenes by platform. A cell shows the start of the trail, so that runs which agree look alike. */
export function formatSceneTable(scenes: readonly SceneReport[], paint: Paint): string {
  const columns = platformColumns(scenes);
  const hasVariations = variationColumns(scenes).length > 0;
  const titles = columns.map(
    ({ title, isEmulated }) =>
      `${printable(title).replace('@', '\n@').replace(' (under', '\n(under')}${isEmulated ? '\n(emulated)' : ''}`,
  );
  const head = [
    'scene',
    'steps',
    'entities',
    ...titles,
    ...(hasVariations ? ['variations'] : []),
    'verdict',
  ];
  return formatTable(
    head,
    scenes.map((scene) => {
      const stamps = scene.runs.find(isFinished)?.stamps ?? [];
      return [
        printable(scene.name),
        String(stamps.at(-1)?.step ?? ''),
        entitiesCell(stamps),
        ...columns.map(({ key }) =>
          platformCell(
            scene,
            scene.runs.filter((run) => run.variation === 'plain' && identityKey(run) === key),
            paint,
          ),
        ),
        ...(hasVariations ? [variationsCell(scene, paint)] : []),
        paintVerdict(paint, scene.verdict),
      ];
    }),
  );
}

function entitiesCell(stamps: readonly Stamp[]): string {
  const last = stamps.at(-1);
  if (!last) return '';
  if (!hasEntities(stamps)) return last.state === undefined ? '-' : 'state';
  const skipped = last.skipped > 0 ? ` (+${last.skipped} skipped)` : '';
  return `${last.entities}${skipped}${last.state === undefined ? '' : ' and state'}`;
}

function platformCell(scene: SceneReport, runs: Run[], paint: Paint): string {
  const [first] = runs;
  if (!first) return paint('yellow', 'not run');
  if (!allAgree(runs.filter(isFinished)))
    return paint('red', `${groupBy(runs.filter(isFinished), resultKey).length} results`);
  if (!runs.every(isFinished)) return paint('yellow', 'failed');
  const cell = `${first.trail?.slice(0, 8)}${runs.length > 1 ? ` ×${runs.length}` : ''}`;
  return allAgree([scene.runs.find(isFinished) ?? first, first])
    ? cell
    : paint('red', `${cell} differs`);
}

function variationsCell(scene: SceneReport, paint: Paint): string {
  const names = variationColumns([scene]);
  const made = names.filter((name) => scene.runs.some(({ variation }) => variation === name));
  const passed = made.filter((name) => variationCell(scene, name).state === 'same').length;
  const skipped = names.length - made.length;
  return [
    passed > 0 && `${passed} passed`,
    made.length > passed && paint('red', `${made.length - passed} failed`),
    skipped > 0 && paint('yellow', `${skipped} not run`),
  ]
    .filter(Boolean)
    .join(', ');
}
