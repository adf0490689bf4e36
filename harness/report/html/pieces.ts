import { EXIT_CODES, type ExitCode, type SceneReport, type Verdict } from '../../judge/verdict.ts';
import { SIGNS, type Cell } from '../grid.ts';
import { markup, type Content, type Markup } from '../markup.ts';

export const EXIT_STATES: Record<ExitCode, Cell['state']> = {
  0: 'same',
  1: 'differs',
  2: 'gap',
  3: 'gap',
};

export const EMULATED = markup`<span class="tag">emulated</span>`;

/** For where the words beside it say the same. */
export function sign(state: Cell['state']): Markup {
  return markup`<span class="sign" aria-hidden="true">${SIGNS[state]}</span>`;
}

export function badge(verdict: Verdict, count?: number): Markup {
  const state = EXIT_STATES[EXIT_CODES[verdict]];
  return markup`<span class="badge ${state}">${sign(state)} ${count !== undefined && `${count} `}${verdict}</span>`;
}

/** The same in every report, so that a link to a scene lasts. */
export function sceneId({ name }: SceneReport): string {
  return `scene-${name.replace(/[^a-z\d-]/gi, (character) => `_${character.charCodeAt(0).toString(16)}_`)}`;
}

export function sceneLink(scene: SceneReport): Markup {
  return markup`<a href="#${sceneId(scene)}">${scene.name}</a>`;
}

export function command(line: string): Markup {
  return markup`<p class="next"><span class="muted">next</span> <code>${line}</code></p>`;
}

export function list(lines: readonly string[]): Markup {
  return markup`<ul class="plain">${lines.map((line) => markup`<li>${line}</li>`)}</ul>`;
}

/** A table that scrolls by itself, by keyboard too. */
export function table(label: string, head: readonly Content[], rows: readonly Content[]): Markup {
  return markup`<div class="scroll" tabindex="0" role="group" aria-label="${label}"><table>
<thead><tr>${head.map((title) => markup`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

export function row(cells: readonly Content[]): Markup {
  return markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
}

export function time(iso: string): string {
  return `${iso.slice(0, 16).replace('T', ' ')} UTC`;
}

export function duration(durationMs: number): string {
  if (durationMs < 1000) return `${Math.round(durationMs)} ms`;
  return durationMs < 120_000
    ? `${(durationMs / 1000).toFixed(1)} s`
    : `${Math.round(durationMs / 60_000)} min`;
}

export function factList(facts: readonly [label: string, text: string][]): Markup {
  const rows = facts.map(
    ([label, text]) =>
      markup`<div${/^(cause, |cure, |origin$)/.test(label) && markup` class="key"`}><dt>${label}</dt>
<dd>${label.startsWith('cure, ') ? withCode(text) : text}</dd></div>`,
  );
  return markup`<dl>${rows}</dl>`;
}

function withCode(text: string): Content {
  return text
    .split('`')
    .map((piece, index) => (index % 2 === 0 ? piece : markup`<code>${piece}</code>`));
}
