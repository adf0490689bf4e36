// An origin and a hunk in plain text, for every kind of report.
import type { CodeFrame, Explanation, Origin, Pair } from '../explain/explanation.ts';

export interface ShownOrigin {
  label: 'origin' | 'seen, unconfirmed';
  origin: Origin;
  /** Such as `ball.speed at step 3, game.js:12`. */
  headline: string;
  /** Both values, the call stack and the evidence. */
  facts: [label: string, text: string][];
}

const UNCONFIRMED =
  'It is the first that differs, and no experiment showed that the result depends on it.';

export function showOrigin({
  origin: confirmed,
  unconfirmed,
  sides,
  cause,
}: Explanation): ShownOrigin | undefined {
  const origin = confirmed ?? unconfirmed;
  if (!origin) return undefined;
  const { expression, step, site, values, read, callers } = origin;
  const bySide = (both: Pair<string>): [string, string][] => [
    [sides[0], both[0]],
    [sides[1], both[1]],
  ];
  const evidence = confirmed ? origin.evidence : UNCONFIRMED;
  const facts: [string, string | undefined][] = [
    ['called from', callers.join(', ')],
    ['then read', read && `${read.expression} at step ${read.step}, ${read.site}`],
    ...bySide((read ?? { values }).values),
    ['evidence', evidence === cause.evidence ? undefined : evidence],
  ];
  return {
    label: confirmed ? 'origin' : 'seen, unconfirmed',
    origin,
    headline: `${expression} at step ${step}, ${site}`,
    facts: facts.filter((fact): fact is [string, string] => Boolean(fact[1])),
  };
}

export function formatCodeFrame({ firstLine, lines, mark }: CodeFrame): string[] {
  const width = String(firstLine + lines.length - 1).length;
  return lines.flatMap((text, index) => {
    const line = firstLine + index;
    const shown =
      `${line === mark.line ? '>' : ' '} ${String(line).padStart(width)} | ${text}`.trimEnd();
    const underline = `  ${' '.repeat(width)} | ${' '.repeat(mark.column)}${'^'.repeat(mark.length)}`;
    return line === mark.line ? [shown, underline] : [shown];
  });
}
