// The files that a find leaves in the reports folder.
import { basename, dirname, join, resolve } from 'node:path';
import { projectPath, type Project } from '../project/project.ts';
import { definitionOf } from '../session/prepare.ts';
import { quoteForUser } from '../system/command.ts';
import { unique } from '../system/lists.ts';
import { writeFileAtomically } from '../system/write-file.ts';
import type { Game } from './games.ts';
import type { Sighting } from './search.ts';

/** A scene that plays the game that was found. */
export interface Regression {
  /** Where it belongs: beside the scene that it imports. */
  file: string;
  source: string;
  /** Copies it there, with its replay. */
  command: string;
}

export function huntFolder({ reportsFolder }: Project): string {
  return join(reportsFolder, 'hunt');
}

/** For `--scene-seed`. A dump's seed may be a fraction or any text, and that goes into the replay. */
export function wholeSeedOf({ seed }: Game): number | undefined {
  return Number.isSafeInteger(seed) ? seed : undefined;
}

export function writeReplay(path: string, game: Game): void {
  const sceneSeed = wholeSeedOf(game) === undefined ? game.seed : undefined;
  writeFileAtomically(path, `${JSON.stringify({ format: 1, sceneSeed })}\n${game.inputs}\n`);
}

/** From the current folder, or null if the game has no inputs. */
export function replayFile(project: Project, name: string, game: Game): string | null {
  if (game.inputs === undefined) return null;
  return fromCwd(project, join(huntFolder(project), `${stemOf(project, name, game)}.jsonl`));
}

/** Writes the game's `replayFile`, and gives it. */
export function saveReplay(project: Project, name: string, game: Game): string | null {
  const file = replayFile(project, name, game);
  if (file !== null) writeReplay(resolve(project.cwd, file), game);
  return file;
}

export function offerRegression(
  project: Project,
  sighting: Sighting,
  replay: string | null,
): Regression {
  const {
    game,
    pair: [{ scene }, { variation }],
  } = sighting;
  const stem = stemOf(project, scene.name, game);
  const variations = unique([...definitionOf(scene).variations, variation]);
  const seed = wholeSeedOf(game);
  const keys = [
    '...scene',
    ...(seed === undefined ? [] : [`seed: ${formatSeed(seed, definitionOf(scene).seedType)}`]),
    ...(replay === null ? [] : [`replay: ${JSON.stringify(`./${stem}.jsonl`)}`]),
    ...(variation === 'plain' ? [] : [`variations: ${JSON.stringify(variations)}`]),
  ];
  const source = [
    `import scene from ${JSON.stringify(`./${basename(scene.path)}`)};`,
    '',
    `export default { ${keys.join(', ')} };`,
    '',
  ].join('\n');
  // Under a scene's name it would be taken for one, if the reports lie among the scenes.
  const offered = join(huntFolder(project), `${stem}.scene.txt`);
  writeFileAtomically(offered, source);
  const beside = (ending: string): string =>
    fromCwd(project, join(dirname(scene.path), stem + ending));
  const copies = [
    ...(replay === null ? [] : [[replay, beside('.jsonl')]]),
    [fromCwd(project, offered), beside('.scene.js')],
  ];
  const command = copies.map((paths) => `cp ${paths.map(quotePath).join(' ')}`).join(' && ');
  return { file: beside('.scene.js'), source, command };
}

function formatSeed(seed: number, type: 'bigint' | 'string' | undefined): string {
  return type === 'string' ? `"${seed}"` : `${seed}${type === 'bigint' ? 'n' : ''}`;
}

/** Games that keep the replay's seed share it, so the hunt's seed and the game's number name them. */
function stemOf({ seed }: Project, name: string, game: Game): string {
  return `${name.replace(/[^\p{L}\p{N}_-]/gu, '_')}-${seed}-${game.number}`;
}

function fromCwd({ cwd }: Project, path: string): string {
  return projectPath({ root: cwd }, path);
}

function quotePath(path: string): string {
  return quoteForUser(path.startsWith('-') ? `./${path}` : path);
}
