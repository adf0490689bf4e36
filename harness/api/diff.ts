import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../contract/errors.ts';
import { compareDumps, standsStill } from '../explain/dumps/compare.ts';
import { replayDumps } from '../explain/dumps/replay.ts';
import type { Pair } from '../explain/explanation.ts';
import { Lab } from '../explain/lab.ts';
import { formatCommand, platformList } from '../judge/commands.ts';
import { worstExitCode } from '../judge/verdict.ts';
import { readDump, type Dump } from '../project/dump.ts';
import type { Options } from '../project/project.ts';
import { summarizeDump, type DiffReport } from '../report/diff.ts';
import { createHeader, type ExplainReport } from '../report/report.ts';
import { withoutControls, type Controls } from '../session/controls.ts';
import { Session } from '../session/session.ts';
import { parseWith } from '../system/json-file.ts';
import { realLocation } from '../system/links.ts';
import { explain } from './explain.ts';
import { announcerFor, openScene } from './open.ts';

export interface DiffOptions extends Omit<Options, 'scenes'>, Controls {
  /** The two dumps. */
  files: readonly string[];
  /** Replays both games in this scene, and goes on to `explain`. The other options need it. */
  scene?: string;
}

type SceneOptions = Omit<DiffOptions, 'files' | 'scene'>;

const GIVE_LIVE_DATA = 'give monitor.step() the live data, and take both dumps again';
const LOOK_AT_NETWORK = 'look at how the game sends, orders and applies its inputs and its seed';

const schema = z.object({
  files: z.array(z.string().check(z.minLength(1))),
  scene: z.optional(z.string()),
  cwd: z.optional(z.string()),
});

/** Finds where two players' dumps part. It resolves whatever it finds: look at `exitCode`. */
export async function diff({ files, scene, ...options }: DiffOptions): Promise<DiffReport> {
  const { cwd = '.' } = parseWith(schema, { files, scene, cwd: options.cwd }, 'Wrong option');
  const [first, second] = files;
  if (first === undefined || second === undefined || files.length > 2)
    throw new UsageError(
      `diff takes two dumps, and got ${files.length}. Write \`samesim diff alice.desync bob.desync\`.`,
    );
  if (scene === undefined) {
    refuseSceneOptions(options);
    if (realLocation(resolve(cwd, first)) === realLocation(resolve(cwd, second)))
      throw new UsageError(
        `${first} and ${second} are one file, which cannot differ from itself. Give the other player's dump, or add --scene SCENE to compare it with a replay.`,
      );
  }
  const read = (file: string): Promise<Dump> => readDump(resolve(cwd, file), file);
  const dumps: Pair<Dump> = [await read(first), await read(second)];
  const comparison = compareDumps(dumps);
  options.signal?.throwIfAborted();
  const { divergence, comparedSteps } = comparison;
  const report: DiffReport = {
    ...createHeader('diff'),
    exitCode: divergence ? 1 : comparedSteps > 0 ? 0 : 3,
    dumps: [summarizeDump(dumps[0]), summarizeDump(dumps[1])],
    ...comparison,
  };
  if (comparedSteps === 0) return { ...report, next: 'take both dumps after a step or more' };
  if (!divergence && dumps.every(standsStill))
    return { ...report, exitCode: 3, next: GIVE_LIVE_DATA };
  if (scene !== undefined) return continueInScene(report, dumps, scene, options);
  if (divergence?.kind !== 'simulation') return { ...report, next: divergence && LOOK_AT_NETWORK };
  return { ...report, next: formatCommand('diff', files, { scene: 'SCENE' }, {}) };
}

/** A check that was asked for must not be dropped. */
function refuseSceneOptions(options: SceneOptions): void {
  const [name] =
    Object.entries(withoutControls(options)).find(
      ([key, value]) => key !== 'cwd' && value !== undefined,
    ) ?? [];
  if (name !== undefined)
    throw new UsageError(
      `diff runs nothing without a scene, so it has no use for the option ${name}. Add --scene SCENE.`,
    );
}

async function continueInScene(
  report: DiffReport,
  dumps: Pair<Dump>,
  scene: string,
  options: SceneOptions,
): Promise<DiffReport> {
  const { divergence } = report;
  const { project, file } = await openScene('diff', { ...options, scene, replay: dumps[0].file });
  return Session.with(project, options, async (session) => {
    const lab = new Lab(session, announcerFor(file, options));
    const desyncStep = divergence?.checksums && divergence.step;
    const { replays, notes } = await replayDumps(lab, file, dumps, desyncStep);
    const odd = replays.find(({ agrees }) => agrees === false);
    const hasFailed = replays.some(({ failure }) => failure !== undefined);
    const replayed = {
      ...report,
      exitCode: worstExitCode([report.exitCode, odd ? 1 : 0, hasFailed ? 3 : 0]),
      notes: [...report.notes, ...notes],
      replays,
    };
    // If each player's checksums follow from that player's inputs, the sim has no fault to find.
    const isCleared = !odd && !hasFailed && !options.variations && !options.repeat;
    if (isCleared) return { ...replayed, next: divergence && LOOK_AT_NETWORK };

    // A player chose the name, and in a suggested command it must not read as a flag.
    const replay = (odd?.dump ?? dumps[0].file).replace(/^-/, './-');
    const explanation = await explain({
      ...options,
      session: options.session ?? session,
      scene,
      replay,
    });
    const exitCode = worstExitCode([replayed.exitCode, explanation.exitCode]);
    return {
      ...replayed,
      exitCode,
      notes: [...replayed.notes, ...doubtExplanation(explanation, odd?.divergence?.step)],
      explanation,
      next: exitCode === 0 ? undefined : nextAfter(explanation),
    };
  });
}

/** A game can have two faults, and the one that shows here need not be the one that players met. */
function doubtExplanation({ scenes: [{ divergence }] }: ExplainReport, step?: number): string[] {
  if (!divergence || step === undefined || divergence.step === step) return [];
  return [
    `the replay parts from a player at step ${step}, and explain's difference is at step ${divergence.step}, so it may be another fault`,
  ];
}

function nextAfter({ scenes: [scene], settings }: ExplainReport): string {
  const [finding] = scene.findings;
  const platform = platformList(scene.platforms);
  const variation = settings.variations.join(',') || undefined;
  if (scene.divergence)
    return formatCommand(
      'verify',
      [scene.name],
      { platform, variation, repeat: settings.repeat },
      settings,
    );
  if (finding) return finding.next;
  if (variation !== undefined && settings.repeat !== undefined)
    return "add the players' platforms with --platform, and check out the version that they ran";
  return formatCommand(
    'explain',
    [scene.name],
    { platform, variation: 'all', repeat: 20 },
    settings,
  );
}
