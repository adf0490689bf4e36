import { formatCount, show } from '../../system/words.ts';

/** From an object to one of its values: a field's name, an array's index, or one of the rest. */
export type Step =
  | string
  | number
  | { get: unknown }
  | { has: unknown }
  | { part: string }
  | { spread: '' | '.keys()' | '.values()'; index: number };

export const ROOT = 'state()';

const LONGEST_RUN = 8;
const MOST_STEPS = 60;

/** Writes a path as code would. A long run of one step, as in a linked list, is counted. */
export function formatPath(steps: readonly Step[]): string {
  const runs: { step: Step; count: number }[] = [];
  for (const step of steps) {
    const last = runs.at(-1);
    if (last?.step === step) last.count++;
    else runs.push({ step, count: 1 });
  }
  const skipped = runs.splice(MOST_STEPS / 2, Math.max(0, runs.length - MOST_STEPS));
  const path = runs.reduce((before, { step, count }, index) => {
    const start =
      index === MOST_STEPS / 2 && skipped.length > 0
        ? `${before}(${formatCount(skipped.reduce((sum, run) => sum + run.count, 0))} more)`
        : before;
    if (typeof step === 'object' && 'spread' in step)
      return `[...${withoutDot(start)}${step.spread}][${step.index}]`;
    const text = formatStep(step);
    return start + (count > LONGEST_RUN ? `(${text} ×${formatCount(count)})` : text.repeat(count));
  }, '');
  return withoutDot(path);
}

export function formatStep(step: Step): string {
  if (typeof step === 'number') return `[${step}]`;
  if (typeof step === 'string') {
    if (/^(0|[1-9]\d{0,14})$/.test(step)) return `[${step}]`;
    return /^[A-Za-z_$][\w$]*$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  }
  if ('spread' in step) return `${step.spread}[${step.index}]`;
  if ('part' in step) return `.${step.part}`;
  return 'get' in step ? `.get(${formatKey(step.get)})` : `.has(${formatKey(step.has)})`;
}

function formatKey(key: unknown): string {
  return typeof key === 'string' ? JSON.stringify(key) : show(key);
}

function withoutDot(path: string): string {
  return path.replace(/^\./, '') || ROOT;
}
