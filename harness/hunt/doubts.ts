// What a search leaves open, in words.
import { lastStepOf } from '../contract/definition.ts';
import { formatCommand } from '../judge/commands.ts';
import type { Finding } from '../judge/verdict.ts';
import type { Project } from '../project/project.ts';
import type { PreparedScene } from '../session/prepare.ts';
import { unique } from '../system/lists.ts';
import { formatCount } from '../system/words.ts';
import { commandFor, describeSighting } from './found.ts';
import type { Game, GameSource } from './games.ts';
import { playAll } from './play.ts';
import { saveReplay } from './save.ts';
import type { Search } from './search.ts';
import { countChanges } from './shrink.ts';
import type { Side } from './sides.ts';
import { keyOf } from './symptom.ts';

const REPEAT_FOR_RARE = 200;
const INPUT_SAMPLES = 8;

export function unverified(message: string, next: string, details: string[] = []): Finding {
  return { verdict: 'unverified', message, details, next };
}

export function describeUnconfirmed(
  project: Project,
  name: string,
  { unconfirmed }: Search,
): Finding[] {
  return unconfirmed.map((sighting) =>
    unverified(
      `game ${sighting.game.number} showed a fault once, and never again: ${describeSighting(sighting)}`,
      commandFor(project, sighting, saveReplay(project, name, sighting.game), REPEAT_FOR_RARE),
    ),
  );
}

/** A dump may well end with its fault. */
export function describeCut({ lastStep = 0, loading: { definition } }: PreparedScene): string[] {
  const length = definition && lastStepOf(definition);
  if (!length || lastStep <= length) return [];
  return [
    `the dump has ${formatCount(lastStep)} steps, and only its first ${formatCount(length)} were used. For the rest, give the scene a later stamp`,
  ];
}

/** A hunt that played one game over and over has looked at nothing. */
export function describeSameness({ gameCount, results }: Search, { inputs }: Game): Finding[] {
  if (results.size > 1) return [];
  if (gameCount < 2) {
    const message = 'one game cannot show that seed and inputs change the result';
    return [unverified(message, 'raise --tries, so that each shard has two games or more')];
  }
  const what = inputs === undefined ? 'the seed' : 'seed and inputs';
  const fix =
    countChanges(inputs?.split('\n') ?? []) === 0
      ? 'give the scene inputs(random, step) or a replay whose inputs vary'
      : "use step()'s input";
  return [
    unverified(
      `${what} never changed the result: all ${formatCount(gameCount)} games were one and the same`,
      `hand the scene's seed to the game, or ${fix}, and hunt again`,
    ),
  ];
}

export function describeSharing(
  project: Project,
  name: string,
  search: Search,
  hasFound: boolean,
): string[] {
  const { leak, sharedGameCount } = search;
  const rerun = formatCommand(
    'explain',
    [name],
    { variation: 'rerun' },
    { config: project.configArgument },
  );
  return [
    leak &&
      `a game leaves state behind for the next: after other games, game ${leak.game.number} showed what fresh processes do not ` +
        `(${describeSighting(leak)}). From there on each game had its own process, which is slower. To look for that state: ${rerun}`,
    sharedGameCount > 0 &&
      !hasFound &&
      `${formatCount(sharedGameCount)} games shared their processes, and their order changed no result. ` +
        'A fault that only the first game of a process can show needs --fresh',
  ].filter((notice) => typeof notice === 'string');
}

/** The seed alone makes every game differ, which would hide a generator whose keys the game does not read. */
export async function doubtInputs(
  { setup }: Search,
  side: Side,
  source: GameSource,
  { seed, inputs }: Game,
): Promise<string[]> {
  if (inputs === undefined) return [];
  const numbers = Array.from({ length: INPUT_SAMPLES }, (_, index) => index + 1);
  const games = (await source.make(setup.session, numbers)).map((game) => ({ ...game, seed }));
  const played = await playAll(setup, side, games);
  if (unique(played.map(keyOf)).length > 1) return [];
  return [
    `with one seed, the inputs of ${INPUT_SAMPLES} games all gave one result. Check that step() reads them`,
  ];
}
