// Walks the history: first the line from the good commit to the bad, then a branch that was merged.
import { UsageError } from '../../contract/errors.ts';
import type { Lab } from '../../explain/lab.ts';
import type { PastSubject } from '../../explain/revision/copy.ts';
import { DEEPEN, isShallow, type Revision } from '../../explain/revision/git.ts';
import { plural } from '../../system/words.ts';
import { findFork, listLine, readCommit, type Commit } from './history.ts';
import { createResultReader, firstChange, type Result } from './results.ts';
import { MOST_SKIPS, searchLine, type Outcome } from './search.ts';

export interface TriedCommit {
  commit: string;
  outcome: Outcome;
  /** The first step that differs. */
  step?: number;
  /** Why it was skipped. */
  reason?: string;
}

/** Where the result changes. */
export interface Change {
  /** The last commit with the old result. */
  same: Revision;
  /** The commits after it that gave no result. */
  unknown: Commit[];
  /** The one after those. Absent if no commit gave another result. */
  changed?: Commit;
}

export class Bisection {
  readonly tried: TriedCommit[] = [];
  readonly notes: string[] = [];
  private readonly lab: Lab;
  private readonly resultAt: (revision: Revision) => Promise<Result | Error>;

  constructor(lab: Lab, scene: PastSubject['scene']) {
    this.lab = lab;
    this.resultAt = createResultReader(lab, scene);
  }

  /** Rejects with a UsageError if `good` is no reference for `bad`. */
  async run(good: Revision, bad: Revision): Promise<Change> {
    const fork = await findFork(good, bad);
    if (!fork) {
      const fix = (await isShallow(good.top))
        ? `This clone is shallow, so it may have been left out. ${DEEPEN}.`
        : `Name an ancestor of ${bad.label}.`;
      throw new UsageError(
        `--good ${good.label} and ${bad.label} have no history in common. ${fix}`,
      );
    }
    if (fork.commit === bad.commit && fork.commit !== good.commit)
      throw new UsageError(
        `--good ${good.label} is later than ${bad.label}. Name an earlier commit, or swap --good and --bad.`,
      );
    const reference = await this.referenceAt(good, `--good ${good.label}`);
    if (fork.commit === good.commit) return this.search(good, reference, bad);

    const forkName = `${fork.label}, where ${good.label} and ${bad.label} part,`;
    const atFork = await this.referenceAt(fork, forkName);
    if (firstChange(reference, atFork) !== undefined)
      throw new UsageError(
        `${forkName} does not give the result of ${good.label}, so that changed on its own branch. Use --good ${fork.label}, and add --bad ${good.label} to search that branch.`,
      );
    this.notes.push(`${forkName} gives the same result as ${good.label}, and stood in for it.`);
    return this.search(fork, atFork, bad);
  }

  /** Whether the result at `later` is not that at `earlier`. Both have been tried. */
  async differ(earlier: Revision, later: Revision): Promise<boolean> {
    const [a, b] = [await this.resultAt(earlier), await this.resultAt(later)];
    if (a instanceof Error || b instanceof Error || a.flakyStep !== undefined) return false;
    return firstChange(a, b) !== undefined;
  }

  /** Why a revision that has been tried was not built as it was, if it was not. */
  async whyNotAsItWas(revision: Revision): Promise<string | undefined> {
    const result = await this.resultAt(revision);
    return result instanceof Error ? result.message : result.notInstalled;
  }

  private async referenceAt(revision: Revision, name: string): Promise<Result> {
    const result = await this.steadyResultAt(revision);
    if (result instanceof Error)
      throw new UsageError(
        `${name} is no reference. ${result.message.replace(/\.?$/, '.')} Give --good a commit at which the scene runs.`,
      );
    return result;
  }

  private async steadyResultAt(revision: Revision): Promise<Result | Error> {
    this.lab.announce(`building ${revision.label}`);
    const result = await this.resultAt(revision);
    return result instanceof Error || result.flakyStep === undefined
      ? result
      : new Error(`Two runs of ${revision.label} differ at step ${result.flakyStep}`);
  }

  private async search(from: Revision, reference: Result, to: Revision): Promise<Change> {
    const line = await listLine(from, to);
    let changedAtStep: number | undefined;
    let skips = 0;
    const boundary = await searchLine(line.length, async (index, left) => {
      const commit = line[index]!;
      this.lab.announce(`trying ${commit.label}, with ${plural(left, 'commit')} left`);
      const tried = judge(await this.resultAt(commit), reference, changedAtStep);
      changedAtStep = tried.step ?? changedAtStep;
      this.tried.push({ commit: commit.commit, ...tried });
      if (tried.outcome === 'skipped' && ++skips === MOST_SKIPS)
        this.notes.push(`The search stopped at its limit of ${MOST_SKIPS} skipped commits.`);
      return tried.outcome;
    });
    const found = {
      same: line[boundary.same] ?? from,
      unknown: line.slice(boundary.same + 1, boundary.changed),
      changed: line[boundary.changed],
    };
    const merge = found.unknown.length === 0 ? found.changed : undefined;
    return (merge && (await this.searchMerged(merge, found.same, reference))) ?? found;
  }

  /** A branch is compared with where it began, since it lacks what was changed elsewhere after that. */
  private async searchMerged(
    merge: Commit,
    same: Revision,
    reference: Result,
  ): Promise<Change | undefined> {
    for (const parent of merge.parents.filter((hash) => hash !== same.commit)) {
      const tip = await readCommit(merge.top, parent);
      const fork = tip && (await findFork(same, tip));
      const atFork = fork && (await this.steadyResultAt(fork));
      const branch = `The branch that ${merge.label} merges`;
      if (!tip || !fork || !atFork || atFork instanceof Error) {
        this.notes.push(`${branch} was not searched. ${await whyNoFork(merge, atFork)}.`);
        continue;
      }
      const found = await this.search(fork, atFork, tip);
      if (found.changed) {
        const caveat =
          firstChange(reference, atFork) === undefined
            ? ''
            : ` That branch began at ${fork.label}, with a result of its own, and was compared with that.`;
        this.notes.push(`It came in with the merge ${merge.label}.${caveat}`);
        return found;
      }
      this.notes.push(
        found.unknown.length > 0
          ? `${branch} ends in ${plural(found.unknown.length, 'commit')} with no result, so the change may lie there.`
          : `${branch} changes nothing by itself, so the change is in the merge, or in how both sides act together.`,
      );
    }
    return undefined;
  }
}

/** `changedAtStep` is where a later commit differs from the reference. */
function judge(
  result: Result | Error,
  reference: Result,
  changedAtStep = 0,
): Omit<TriedCommit, 'commit'> {
  if (result instanceof Error) return { outcome: 'skipped', reason: result.message };
  const step = firstChange(reference, result);
  if (step !== undefined) return { outcome: 'changed', step };
  // A program's own stamps can go on after the last of `steps`.
  return result.lastStep < Math.min(changedAtStep, reference.lastStep)
    ? {
        outcome: 'skipped',
        reason: `the scene ends at step ${result.lastStep}, and the change shows at step ${changedAtStep}`,
      }
    : { outcome: 'same' };
}

async function whyNoFork({ top }: Commit, atFork: Result | Error | undefined): Promise<string> {
  if (atFork instanceof Error) return atFork.message.replace(/\.$/, '');
  return (await isShallow(top))
    ? `This clone is shallow, and lacks where it began. ${DEEPEN}`
    : 'It has a history of its own';
}
