// Pure: it knows a game only as its inputs, and as the step at which they show the fault.

/** Edits that are tried side by side. */
const ROUND_SIZE = 32;
/** Of the commonest inputs, each is tried for the whole game. */
const CONSTANT_COUNT = 8;

/** Inputs that end at the step which shows the fault. */
export type Lines = readonly string[];

export interface Trials {
  /** For each candidate, the step at which it shows the fault, if it does. */
  test(candidates: Lines[]): Promise<(number | undefined)[]>;
  hasTime(): boolean;
  onSmaller(lines: Lines): void;
}

/** Puts `fill` at each step from `start` to before `end`, or without it cuts those steps out. */
interface Edit {
  start: number;
  end: number;
  fill?: string;
}

type Editor = (lines: Lines, start: number, end: number) => Edit;

const cut: Editor = (_, start, end) => ({ start, end });
const holdEarlier: Editor = (lines, start, end) => ({
  start,
  end,
  fill: lines[start - 1] ?? lines[start],
});
const holdLater: Editor = (lines, start, end) => ({
  start,
  end,
  fill: lines[end] ?? lines[end - 1],
});

/** Shortens the game, and then calms its inputs, until no single edit helps or the time is up. */
export async function shrinkInputs(
  original: Lines,
  trials: Trials,
): Promise<{ lines: Lines; isComplete: boolean }> {
  const shrinker = new Shrinker(original, trials);
  for (let before; before !== shrinker.best && trials.hasTime();) {
    before = shrinker.best;
    await shrinker.tryConstants();
    for (const editor of [cut, holdEarlier, holdLater]) await shrinker.sweep(editor);
  }
  return { lines: shrinker.best, isComplete: trials.hasTime() };
}

/** The number of steps whose input is not that of the step before. */
export function countChanges(lines: Lines): number {
  return lines.filter((line, index) => index > 0 && line !== lines[index - 1]).length;
}

export function commonestFirst(lines: Lines): string[] {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([line]) => line);
}

class Shrinker {
  best: Lines;
  private readonly trials: Trials;

  constructor(original: Lines, trials: Trials) {
    this.best = original;
    this.trials = trials;
  }

  async tryConstants(): Promise<void> {
    const fills = commonestFirst(this.best).slice(0, CONSTANT_COUNT);
    await this.tryAll(
      this.best,
      fills.map((fill) => [{ start: 0, end: this.best.length, fill }]),
    );
  }

  /** From halves down to single steps, or to single stretches of one input for an edit that holds. */
  async sweep(editor: Editor): Promise<void> {
    const startsOf = (): number[] =>
      [...this.best.keys()].filter((at) => editor === cut || this.best[at] !== this.best[at - 1]);
    for (let size = startsOf().length; size > 1 && this.trials.hasTime();) {
      size = Math.ceil(Math.min(size, startsOf().length) / 2);
      const starts = startsOf().filter((_, index) => index % size === 0);
      const spans = starts.map(
        (start, index) => [start, starts[index + 1] ?? this.best.length] as const,
      );
      // From the end, so that a cut moves none of the spans that are still to come.
      while (spans.length > 0 && this.trials.hasTime()) {
        const { best } = this;
        const round = spans.splice(-ROUND_SIZE).filter(([start]) => start < best.length);
        await this.tryEdits(round.reverse().map(([start, end]) => editor(best, start, end)));
      }
    }
  }

  /** Tries each alone, and then together those that worked. */
  private async tryEdits(edits: Edit[]): Promise<void> {
    const base = this.best;
    const worked = await this.tryAll(
      base,
      edits.map((edit) => [edit]),
    );
    const good = edits.filter((_, index) => worked[index]);
    const together: Edit[][] = [];
    for (let count = good.length; count > 1; count >>= 1) together.push(good.slice(0, count));
    await this.tryAll(base, together);
  }

  /** Keeps the best of them. Says for each whether it is smaller than `base` and shows the fault. */
  private async tryAll(base: Lines, candidates: Edit[][]): Promise<boolean[]> {
    const edited = candidates.map((edits) => edits.reduce(applyEdit, base));
    const changed = edited.filter((lines) => lines.length > 0 && isSmaller(lines, base));
    const steps = changed.length > 0 ? await this.trials.test(changed) : [];
    return edited.map((lines) => {
      const step = steps[changed.indexOf(lines)];
      if (step === undefined) return false;
      const shown = padded(lines, step);
      if (isSmaller(shown, this.best)) {
        this.best = shown;
        this.trials.onSmaller(shown);
      }
      return isSmaller(shown, base);
    });
  }
}

/** Cuts it to `length`, or holds its last input until then. */
export function padded(lines: Lines, length: number, fill = lines.at(-1) ?? 'null'): string[] {
  return Array.from({ length }, (_, index) => lines[index] ?? fill);
}

function applyEdit(lines: Lines, { start, end, fill }: Edit): Lines {
  return fill === undefined
    ? lines.toSpliced(start, end - start)
    : [...lines].fill(fill, start, end);
}

function isSmaller(a: Lines, b: Lines): boolean {
  return (a.length - b.length || countChanges(a) - countChanges(b)) < 0;
}
