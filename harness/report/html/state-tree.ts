import type { Explanation, TreeLine } from '../../explain/explanation.ts';
import { SIGNS } from '../grid.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { table } from './pieces.ts';

const TITLE = 'The part of the state that differs';

export function stateTree({ tree, sides }: Explanation): Content {
  if (!tree) return false;
  return markup`<h3>${TITLE}</h3><div class="tree">${table(TITLE, ['path', ...sides], tree.map(row))}</div>
<p class="muted legend">The first difference and its neighbours. Others may lie deeper, or further on.</p>`;
}

function row({ depth, label, values, isFirst }: TreeLine): Markup {
  const differs = isFirst === true || values[0] !== values[1];
  const cells = values.map((value) =>
    differs
      ? markup`<td class="differs">${SIGNS.differs} ${value}</td>`
      : markup`<td class="none">${value}</td>`,
  );
  const indent = Array.from({ length: depth }, () => markup`<span class="indent"></span>`);
  const tag = isFirst && markup` <span class="tag">first difference</span>`;
  return markup`<tr><th scope="row">${indent}${label}${tag}</th>${cells}</tr>\n`;
}
