import { UsageError } from '../contract/errors.ts';
import type { PipelineOutline } from '../contract/scene.ts';
import type { Options } from '../project/project.ts';
import type { Controls } from '../session/controls.ts';
import { Session } from '../session/session.ts';
import { show } from '../system/words.ts';
import type { Match } from '../warden/queries/find.ts';
import { graph, type GraphNode } from '../warden/queries/graph.ts';
import { listSites, listTags, type Placed, type Tag } from '../warden/queries/lists.ts';
import { INDEX_FILE, type Debt, type ProjectIndex, type Site } from '../warden/records.ts';
import { openScenes } from './open.ts';

/** The index is always the whole project's. `scenes` narrows an answer to the code that those reach. */
export type IndexOptions = Options & Controls;

export interface IndexAnswer {
  format: 1;
  /** What could not be read, and so is not in the answer. */
  notices: string[];
}

export interface IndexSummary extends IndexAnswer {
  file: string;
  counts: Record<'scenes' | 'files' | 'declarations' | 'holes' | 'debts' | 'probes', number>;
}

export interface FindAnswer extends IndexAnswer {
  matches: Match[];
}

export interface HolesAnswer extends IndexAnswer {
  holes: Placed<Site>[];
  /** The scenes that list holes of their own, and so get no baseline. */
  scenes: { name: string; holes: string[] }[];
}

export interface DebtAnswer extends IndexAnswer {
  debts: Placed<Debt>[];
}

export interface ProbesAnswer extends IndexAnswer {
  probes: Placed<Site>[];
}

export interface GraphAnswer extends IndexAnswer {
  nodes: GraphNode[];
}

export interface TagsAnswer extends IndexAnswer {
  tags: Tag[];
}

export interface PipelineAnswer extends IndexAnswer {
  /** `pipeline` is null if the scene's engine offers none. */
  scenes: { name: string; pipeline: PipelineOutline | null }[];
}

/** Writes `.samesim/index.ndjson`. Each query does so too, and so never answers from a stale one. */
export function index(options: IndexOptions = {}): Promise<IndexSummary> {
  return answer(options, (whole) => ({
    file: INDEX_FILE,
    counts: {
      scenes: whole.scenes.length,
      files: whole.declarations.filter(({ kind }) => kind === 'module').length,
      declarations: whole.declarations.filter(({ kind }) => kind !== 'module').length,
      holes: listSites(whole, ({ holes }) => holes).length,
      debts: listSites(whole, ({ debts }) => debts).length,
      probes: listSites(whole, ({ probes }) => probes).length,
    },
  }));
}

/** Does a helper like this exist already? `query` is a name, some words or a signature. */
export async function indexFind({
  query,
  limit = 10,
  ...options
}: IndexOptions & { query: string; limit?: number }): Promise<FindAnswer> {
  requireText('query', query, 'Give a name, some words or a signature.');
  if (!Number.isInteger(limit) || limit < 1)
    throw new UsageError(`limit is ${show(limit)}. Make it a whole number, 1 or more.`);
  const { find } = await import('../warden/queries/find.ts');
  return answer(options, ({ declarations }) => ({ matches: find(declarations, query, limit) }));
}

/** Every open stub. */
export function indexHoles(options: IndexOptions = {}): Promise<HolesAnswer> {
  return answer(options, (found) => ({
    holes: listSites(found, ({ holes }) => holes),
    scenes: found.scenes.flatMap(({ name, holes }) => (holes.length > 0 ? { name, holes } : [])),
  }));
}

/** Every to-do, with its window. */
export function indexDebt(options: IndexOptions = {}): Promise<DebtAnswer> {
  return answer(options, (found) => ({ debts: listSites(found, ({ debts }) => debts) }));
}

/** Every debug probe. */
export function indexProbes(options: IndexOptions = {}): Promise<ProbesAnswer> {
  return answer(options, (found) => ({ probes: listSites(found, ({ probes }) => probes) }));
}

/** What a declaration calls, and what calls it. `name` may also be an id, a file, or such as `Math.sin`. */
export async function indexGraph({
  name,
  ...options
}: IndexOptions & { name: string }): Promise<GraphAnswer> {
  requireText('name', name, "Give a declaration's name.");
  return answer(options, ({ declarations }) => ({ nodes: graph(declarations, name) }));
}

/** The declarations with each `@gtag`, or with `tag` alone. */
export function indexTags({
  tag,
  ...options
}: IndexOptions & { tag?: string } = {}): Promise<TagsAnswer> {
  return answer(options, ({ declarations }) => ({ tags: listTags(declarations, tag) }));
}

/** Each scene's flattened order, and who emits and consumes each signal. */
export function indexPipeline(options: IndexOptions = {}): Promise<PipelineAnswer> {
  return answer(options, ({ scenes }) => ({
    scenes: scenes.map(({ name, pipeline }) => ({ name, pipeline })),
  }));
}

async function answer<Answer>(
  options: IndexOptions,
  query: (found: ProjectIndex) => Answer,
): Promise<IndexAnswer & Answer> {
  const { project, files: named } = await openScenes(options);
  const wanted = named.map(({ name }) => name);
  const { buildIndex } = await import('../warden/build-index.ts');
  const whole = await Session.with(project, options, (session) =>
    buildIndex(session, wanted, options),
  );
  const scenes = whole.scenes.filter(({ name }) => wanted.includes(name));
  const files = new Set(scenes.flatMap((scene) => scene.files));
  const declarations = whole.declarations.filter(({ file }) => files.has(file));
  return { format: 1, ...query({ ...whole, scenes, declarations }), notices: whole.header.notices };
}

function requireText(option: string, value: unknown, fix: string): void {
  if (typeof value !== 'string' || value.trim() === '')
    throw new UsageError(`${option} is ${show(value)}. ${fix}`);
}
