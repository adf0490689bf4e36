import type { CodeFrame, Explanation, Hunk } from '../../explain/explanation.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { formatHunk, showOrigin } from '../origin.ts';
import { factList } from './pieces.ts';

export function originSection(explanation: Explanation): Content {
  const shown = showOrigin(explanation);
  if (!shown) return false;
  const { label, headline, origin, facts } = shown;
  const isCause = explanation.cause.proven && headline === explanation.cause.summary;
  return markup`${!isCause && factList([[label, headline]])}${origin.frame && codeFrame(origin.frame, origin.site)}${factList(facts)}`;
}

export function hunkSection(hunk: Hunk): Markup {
  const tone = (line: string): string => ({ '-': 'differs', '+': 'same' })[line[0] ?? ''] ?? '';
  return listing(
    `The change in ${hunk.file}`,
    formatHunk(hunk).map(
      (line, index) => markup`<span class="${index > 0 && tone(line)}">${line}</span>`,
    ),
  );
}

function codeFrame({ firstLine, lines, mark }: CodeFrame, site: string): Markup {
  const end = mark.column + mark.length;
  return listing(
    `The code at ${site}`,
    lines.map((text, index) => {
      const line = firstLine + index;
      const code =
        line === mark.line
          ? markup`${text.slice(0, mark.column)}<mark>${text.slice(mark.column, end)}</mark>${text.slice(end)}`
          : text;
      return markup`<span><i>${line}</i>${code}</span>`;
    }),
  );
}

function listing(title: string, lines: Markup[]): Markup {
  return markup`<pre class="scroll code" tabindex="0" role="group" aria-label="${title}">${lines}</pre>`;
}
