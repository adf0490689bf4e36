// Plays each player's game on each platform, to see whose checksums come out.
import { UsageError } from '../../contract/errors.ts';
import type { RunResult } from '../../contract/run.ts';
import { toHex64 } from '../../probe/encoding.ts';
import type { Dump } from '../../project/dump.ts';
import type { SceneFile } from '../../project/scenes.ts';
import { createPreparer, definitionOf } from '../../session/prepare.ts';
import { gameOf } from '../../session/scene-replay.ts';
import { settleAll } from '../../system/lists.ts';
import { createOnce } from '../../system/once.ts';
import type { Pair, PathDifference } from '../explanation.ts';
import { RunFailure, type Lab, type LoadedScene } from '../lab.ts';
import { decodeState } from '../state/decode.ts';
import { areSamePatterns, listPatterns } from './compare.ts';
import { compareKept, keptState } from './kept-states.ts';

/** One dump's game on one platform. */
export interface DumpReplay {
  platform: string;
  /** The dump's file. */
  dump: string;
  /** It is played up to the desync, or else to its end. */
  lastStep: number;
  /** Absent if it could not be played. */
  agrees?: boolean;
  /** Where it does not, with the replay's value first. It has a `path` if the dump keeps that step. */
  divergence?: { step: number } & Partial<PathDifference>;
  failure?: string;
}

/** `desyncStep` is the first at which the players' checksums differ. */
export async function replayDumps(
  lab: Lab,
  file: SceneFile,
  dumps: Pair<Dump>,
  desyncStep: number | undefined,
): Promise<{ replays: DumpReplay[]; notes: string[] }> {
  const { platforms, askedPlatforms, namedPlatforms } = lab.session.project;
  const asked = platforms.filter((name) => askedPlatforms?.includes(name) ?? true);
  const prepared = await createPreparer(lab.session, { platforms: asked, withDesktop: true })(file);
  const scene = { ...prepared, definition: definitionOf(prepared) };
  refuseOtherPatterns(scene, dumps[0]);
  const once = createOnce();
  const replay = async (platform: string, dump: Dump): Promise<DumpReplay> => {
    const lastStep = desyncStep ?? dump.checksums.length;
    const game = gameOf(dump, lastStep);
    const side = { label: platform, platform, scene: { ...scene, ...game } };
    const entry = { platform, dump: dump.file, lastStep };
    lab.announce(`replaying ${dump.file} on ${platform}`);
    try {
      // Players with the same inputs are compared with one and the same run.
      const result = await once(`${platform} ${JSON.stringify(game.seed)}\n${game.inputs}`, () =>
        lab.run(side, { recordStateDigests: true }),
      );
      const step = firstDisagreement(result, dump, scene);
      if (step === undefined) return { ...entry, agrees: true };
      const kept = keptState(dump, step);
      const taps = { stopAtStep: step, dumpSteps: [step], dumpStateStep: step, dumpEntityLimit: 0 };
      const { state } = (kept && (await lab.run(side, taps)).states?.[0]) ?? {};
      const played = state && decodeState(Buffer.from(state.bytes, 'base64'));
      return { ...entry, agrees: false, divergence: { step, ...compareKept([played, kept]) } };
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      return { ...entry, failure: error.reason };
    }
  };
  const played = [...scene.targets.keys()].flatMap((name) =>
    dumps.map((dump) => replay(name, dump)),
  );
  const refused = scene.leftOut.flatMap(({ platform, reason }) =>
    namedPlatforms.includes(platform)
      ? dumps.map(({ file: dump }) => ({ platform, dump, lastStep: 0, failure: reason }))
      : [],
  );
  const notes = scene.leftOut
    .filter(({ platform }) => !namedPlatforms.includes(platform))
    .map(({ platform, reason }) => `not replayed on ${platform}: ${reason}`);
  return { replays: [...(await settleAll(played)), ...refused], notes };
}

function refuseOtherPatterns({ file, definition: { ignore = [] } }: LoadedScene, dump: Dump): void {
  if (areSamePatterns(ignore, dump.ignore)) return;
  throw new UsageError(
    `${file} ignores ${listPatterns(ignore)} and the dumps ignore ${listPatterns(dump.ignore)}, so their checksums cannot be compared. Give the scene the monitor's \`ignore\`.`,
  );
}

function firstDisagreement(
  { features, stateDigests }: RunResult,
  { checksums }: Dump,
  { file }: LoadedScene,
): number | undefined {
  if (!features.includes('state') || stateDigests === undefined)
    throw new UsageError(
      `${file} has no state() to compare with the dumps. Return from it what the game gives monitor.step().`,
    );
  const digests = Buffer.from(stateDigests, 'base64');
  for (let step = 1; step < digests.length / 8; step++)
    if (toHex64(digests.readBigUInt64LE(step * 8)) !== checksums[step - 1]) return step;
  return undefined;
}
