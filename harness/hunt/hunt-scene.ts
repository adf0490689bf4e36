import { join } from 'node:path';
import { lastStepOf } from '../contract/definition.ts';
import { PlatformError } from '../contract/errors.ts';
import { formatCommand } from '../judge/commands.ts';
import type { NotRun, Run } from '../judge/evidence.ts';
import type { Finding } from '../judge/verdict.ts';
import type { SceneFile } from '../project/scenes.ts';
import { checkScene } from '../session/check-one.ts';
import { createPreparer, definitionOf } from '../session/prepare.ts';
import type { SceneRuns } from '../session/scene-runs.ts';
import { Session } from '../session/session.ts';
import { formatCount } from '../system/words.ts';
import {
  describeCut,
  describeSameness,
  describeSharing,
  describeUnconfirmed,
  doubtInputs,
  unverified,
} from './doubts.ts';
import { describeFind, type Found } from './found.ts';
import { GameSource, type Game } from './games.ts';
import { huntFolder, replayFile, saveReplay, wholeSeedOf, writeReplay } from './save.ts';
import { Search, type Budget } from './search.ts';
import { shrinkFind } from './shrink-find.ts';
import { listSides } from './sides.ts';

const UNREPEATABLE =
  'inputs() gave two answers to the same random numbers, so --seed does not repeat this hunt. Draw only from its argument, and forget the last game at step 1';

export interface HuntedScene {
  name: string;
  file: string;
  found: Found | null;
  /** Each had all of `runs`. The last is the one that was found, if one was. */
  games: number;
  /** Of those games, each counted once. */
  steps: number;
  distinctResults: number;
  runs: Pick<Run, 'platform' | 'variation' | 'case' | 'identity'>[];
  notRun: NotRun[];
  /** Why the hunt proves less than was asked. */
  findings: Finding[];
  notices: string[];
}

export interface Plan extends Budget {
  /** Every game gets processes of its own. */
  isFresh: boolean;
  shrinkingMs: number;
  tell: (event: string) => void;
}

/** The first game gets an ordinary check, which settles the runs that every game gets and says what cannot run. */
export async function huntScene(outer: Session, file: SceneFile, plan: Plan): Promise<HuntedScene> {
  const { project, signal } = outer;
  plan.tell('building');
  const scene = await createPreparer(outer, { platforms: [], withDesktop: true })(file);
  const source = new GameSource(scene, project);
  const [first = { number: 0, seed: 0 }] = await source.make(outer, [plan.shard.index]);
  const replayPath = first.inputs && join(outer.tempFolder, 'first.jsonl');
  if (replayPath) writeReplay(replayPath, first);
  const given = {
    sceneSeed: wholeSeedOf(first),
    replay: replayFile(project, file.name, first) ?? undefined,
  };
  const substitutes = { given, seed: first.seed, replayPath: replayPath || undefined };
  const playing = { ...project, substitutes, reportsFolder: huntFolder(project) };

  return Session.with(playing, { signal, session: outer }, async (session) => {
    const check = { ...project, runsOwnVariations: true };
    const { report, sceneRuns } = await checkScene(session, file, check);
    const hunted: HuntedScene = {
      name: file.name,
      file: file.file,
      found: null,
      games: 0,
      steps: 0,
      distinctResults: 0,
      runs: report.runs.map(({ platform, variation, case: label, identity }) => ({
        platform,
        variation,
        case: label,
        identity,
      })),
      notRun: report.notRun.filter(({ baseline }) => !baseline),
      findings: [],
      notices: [...report.notices, ...describeCut(scene)],
    };
    await searchAndShrink(hunted, { outer, sceneRuns, source, first, plan });
    // If the first game is the find, that says all. Otherwise a fault in it has not come back.
    if (hunted.found?.game !== first.number && report.findings.length > 0) {
      saveReplay(project, file.name, first);
      hunted.findings.unshift(...report.findings.map(asUnverified));
    }
    if (!source.isRepeatable) hunted.notices.push(UNREPEATABLE);
    return hunted;
  });
}

function asUnverified({ verdict, message, details, next }: Finding): Finding {
  const doubt =
    verdict === 'unverified' ? '' : 'the first game showed a fault once, and never again: ';
  return unverified(doubt + message, next, details);
}

interface Hunt {
  outer: Session;
  sceneRuns: SceneRuns;
  source: GameSource;
  first: Game;
  plan: Plan;
}

/** Fills in `hunted` as it goes, so that a platform that breaks takes nothing with it. */
async function searchAndShrink(
  hunted: HuntedScene,
  { outer: { project }, sceneRuns, source, first, plan }: Hunt,
): Promise<void> {
  const [desktop, ...others] = await listSides(sceneRuns);
  if (!desktop || others.length === 0 || !sceneRuns.scene.definition) return;
  const definition = definitionOf(sceneRuns.scene);
  // A game that owns its loop never stops, and would run on inside the next one.
  const isShared = !plan.isFresh && !definition.native && !definition.time;
  const search = new Search(
    { session: sceneRuns.session, isShared },
    [desktop, ...others],
    source,
    plan,
  );
  try {
    const find = await search.run(first, () => {
      hunted.games = search.gameCount;
      hunted.steps = search.gameCount * lastStepOf(definition);
      hunted.distinctResults = search.results.size;
      plan.tell(`tried ${formatCount(hunted.games)} games`);
    });
    if (find) {
      hunted.found = describeFind(project, find, find);
      plan.tell(`found a fault, and is shrinking it. As it stands: ${hunted.found.next}`);
      const shrunk = await shrinkFind(search.setup, find, plan.shrinkingMs, plan.tell);
      hunted.found = describeFind(project, shrunk.find, find);
      if (shrunk.shortfall) hunted.notices.push(shrunk.shortfall);
    } else {
      const sameness = describeSameness(search, first);
      hunted.findings.push(...sameness);
      if (sameness.length === 0)
        hunted.notices.push(...(await doubtInputs(search, desktop, source, first)));
    }
  } catch (error) {
    if (!(error instanceof PlatformError)) throw error;
    const next = formatCommand('doctor', [], {}, { config: project.configArgument });
    hunted.findings.push(
      unverified(
        `the hunt was cut short: ${error.message}`,
        next,
        error.remedy ? [error.remedy] : [],
      ),
    );
  }
  hunted.findings.push(...describeUnconfirmed(project, hunted.name, search));
  hunted.notices.push(...describeSharing(project, hunted.name, search, hunted.found !== null));
}
