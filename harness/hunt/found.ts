import { formatCommand, platformList } from '../judge/commands.ts';
import type { Project } from '../project/project.ts';
import { withDomRemedy } from '../session/load.ts';
import type { Find } from './confirm.ts';
import { offerRegression, saveReplay, wholeSeedOf, type Regression } from './save.ts';
import type { Sighting } from './search.ts';
import { countChanges } from './shrink.ts';
import { labelOf } from './sides.ts';

/** With this many runs, a fault of one run in ten is missed once in seventy checks. */
const REPEAT_FOR_CHANCE = 40;

export interface Found {
  /** For `--scene-seed`, if it is a whole number. Any other is a dump's, and `replay` brings it. */
  seed: number | string;
  /** The first step that differs, or the one that crashes. For a hang, a step by which it hangs. */
  step: number;
  /** For `--replay`, from the current folder. Null if the scene takes no input. */
  replay: string | null;
  verdict: 'flaky' | 'fragile' | 'diverged' | 'crashed';
  message: string;
  details: string[];
  /** The game's number, from 1, over all the shards. */
  game: number;
  /** Up to `step`: how many steps have another input than the step before. */
  inputChanges: number;
  /** As it was before shrinking. */
  original: { step: number; inputChanges: number };
  /** The command that plays it again. */
  next: string;
  regression: Regression;
}

/** Saves the find's files, and puts it in words. */
export function describeFind(project: Project, find: Find, original: Find): Found {
  const { game, symptom, isByChance } = find;
  const replay = saveReplay(project, find.pair[0].scene.name, game);
  const failure = symptom.crash && withDomRemedy(symptom.crash.failure);
  return {
    seed: game.seed,
    step: symptom.step,
    replay,
    verdict: verdictOf(find),
    message: describeSighting(find),
    details: [
      ...(failure?.stack ?? []).map((frame) => `at ${frame}`),
      ...(failure?.output?.split('\n') ?? []).map((line) => `printed: ${line}`),
      ...(failure?.remedy ? [failure.remedy] : []),
      ...(isByChance ? ['it does not show in every run'] : []),
    ],
    game: game.number,
    inputChanges: changesIn(find),
    original: { step: original.symptom.step, inputChanges: changesIn(original) },
    next: commandFor(project, find, replay, isByChance ? REPEAT_FOR_CHANCE : undefined),
    regression: offerRegression(project, find, replay),
  };
}

export function describeSighting({ pair, symptom: { step, crash } }: Sighting): string {
  if (crash) return `${labelOf(pair[crash.side])}: ${crash.failure.message}`;
  const [reference, other] = [labelOf(pair[0]), labelOf(pair[1])];
  // No step between a program's own stamps is seen.
  const when = `${pair[0].scene.definition?.native?.stamps ? 'by' : 'first at'} step ${step}`;
  return reference === other
    ? `two runs on ${reference} differ, ${when}`
    : `${other} differs from ${reference}, ${when}`;
}

/** `explain` looks for the cause of a difference. A crash has its stack already. */
export function commandFor(
  { configArgument, seed }: Project,
  { game, pair, symptom: { crash } }: Sighting,
  replay: string | null,
  repeat: number | undefined,
): string {
  const sides = crash?.side === 0 ? [pair[0]] : pair;
  const { variation } = sides.at(-1) ?? pair[0];
  const flags = {
    platform: platformList(sides.map(({ platform }) => platform)),
    ...(variation !== 'plain' && { variation, seed }),
    repeat,
  };
  return formatCommand(crash ? 'verify' : 'explain', [pair[0].scene.name], flags, {
    config: configArgument,
    sceneSeed: wholeSeedOf(game),
    replay: replay ?? undefined,
  });
}

function verdictOf({ pair: [reference, other], symptom, isByChance }: Find): Found['verdict'] {
  if (symptom.crash) return 'crashed';
  if (isByChance || labelOf(reference) === labelOf(other)) return 'flaky';
  return other.variation === 'plain' ? 'diverged' : 'fragile';
}

function changesIn({ game, symptom }: Find): number {
  return countChanges(game.inputs?.split('\n', symptom.step) ?? []);
}
