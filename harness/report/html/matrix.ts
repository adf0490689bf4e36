import type { SceneReport } from '../../judge/verdict.ts';
import { groupBy } from '../../system/lists.ts';
import {
  baselineCell,
  LEGEND,
  platformCell,
  platformColumns,
  SIGNS,
  variationCell,
  variationColumns,
  type Cell,
  type PlatformColumn,
} from '../grid.ts';
import { markup, type Markup } from '../markup.ts';
import { badge, EMULATED, sceneLink, sign } from './pieces.ts';

const SPOKEN: Record<Cell['state'], string> = {
  same: 'agrees',
  differs: 'differs',
  gap: 'required',
  none: '',
};

/**
 * With more, the variations get a table of their own, so that they are not scrolled out of sight.
 */
const MOST_COLUMNS_TOGETHER = 12;

interface Group {
  title: string;
  columns: { title: Markup; cell: (scene: SceneReport) => Cell }[];
}

export function matrix(scenes: readonly SceneReport[]): Markup {
  const groups: Group[] = [
    {
      title: 'platforms',
      columns: platformColumns(scenes).map((column) => ({
        title: platformTitle(column),
        cell: (scene) => platformCell(scene, column),
      })),
    },
    {
      title: 'stored',
      columns: scenes.some(({ baseline }) => baseline !== undefined)
        ? [{ title: markup`baseline`, cell: baselineCell }]
        : [],
    },
    {
      title: 'variations',
      columns: variationColumns(scenes).map((name) => ({
        title: markup`${name}`,
        cell: (scene) => variationCell(scene, name),
      })),
    },
  ];
  const shown = groups.filter(({ columns }) => columns.length > 0);
  const isWide =
    shown.reduce((total, { columns }) => total + columns.length, 0) > MOST_COLUMNS_TOGETHER;
  const tables = isWide ? groupBy(shown, ({ title }) => String(title === 'variations')) : [shown];
  return markup`${tables.map((some) => grid(scenes, some))}<p class="muted legend">${LEGEND}</p>`;
}

function grid(scenes: readonly SceneReport[], shown: readonly Group[]): Markup {
  const columns = shown.flatMap((group) =>
    group.columns.map((column, index) => ({ ...column, edge: index === 0 ? 'edge' : '' })),
  );
  const rows = scenes.map(
    (scene) =>
      markup`<tr><th scope="row">${sceneLink(scene)}</th><td class="verdict">${badge(scene.verdict)}</td>${columns.map(
        ({ cell, edge }) => formatCell(cell(scene), edge),
      )}</tr>\n`,
  );
  return markup`<div class="scroll matrix" tabindex="0" role="group" aria-label="Scenes by ${shown.map(({ title }) => title).join(', ')}"><table>
<thead>
<tr class="groups"><td></td><td></td>
${shown.map((group) => markup`<th class="edge" scope="colgroup" colspan="${group.columns.length}">${group.title}</th>`)}</tr>
<tr><th scope="col">scene</th><th scope="col" class="verdict">verdict</th>
${columns.map(({ title, edge }) => markup`<th scope="col" class="${edge}">${title}</th>`)}</tr>
</thead>
<tbody>${rows}</tbody></table></div>`;
}

function platformTitle({ title, isEmulated }: PlatformColumn): Markup {
  const [, name, ...more] = /^([^@ ]*)@?(\S*) ?(.*)$/s.exec(title) ?? [];
  return markup`${name}${more.map((words) => words !== '' && markup` <small>${words}</small>`)}${isEmulated && markup` <small>${EMULATED}</small>`}`;
}

function formatCell({ state, text }: Cell, edge: string): Markup {
  if (state === 'none')
    return markup`<td class="none ${edge}" title="${text}" aria-label="${text}">${SIGNS.none}</td>`;
  return markup`<td class="${state} ${edge}" aria-label="${SPOKEN[state]}: ${text}">${sign(state)} ${text}</td>`;
}
