// Places are written as `file:line`, which terminals and editors open.
import type * as Api from '../api/index-queries.ts';
import { printable } from '../report/terminal/style.ts';
import { formatWindow } from '../system/comments.ts';
import { plural } from '../system/words.ts';
import type { Edge } from '../warden/queries/graph.ts';
import type { Placed } from '../warden/queries/lists.ts';
import type { DeclarationSummary } from '../warden/queries/summary.ts';
import type { Site } from '../warden/records.ts';

export function withNotices(lines: string[], { notices }: Api.IndexAnswer): string {
  return [...lines, ...notices.map((notice) => `note: ${notice}`)].map(printable).join('\n');
}

export function summary({ file, counts }: Api.IndexSummary): string[] {
  const count = (key: keyof typeof counts): string => plural(counts[key], key.slice(0, -1));
  return [
    `wrote ${file}: ${count('declarations')} in ${count('files')}, from ${count('scenes')}`,
    `${count('holes')}, ${plural(counts.debts, 'to-do')}, ${count('probes')}`,
  ];
}

export function matches(answer: Api.FindAnswer): string[] {
  return orElse(answer.matches.flatMap(describe), 'Nothing like that is in the index.');
}

export function holes(answer: Api.HolesAnswer): string[] {
  const listed = answer.scenes.map(
    (scene) => `${scene.name} gets no baseline, since it lists: ${scene.holes.join(', ')}`,
  );
  return orElse([...answer.holes.map(describeSite), ...listed], 'No holes.');
}

export function debts(answer: Api.DebtAnswer): string[] {
  const lines = answer.debts.map(
    (debt) =>
      `${describeSite(debt)}  (${debt.window ? `window: ${formatWindow(debt.window)}` : 'no window'})`,
  );
  return orElse(lines, 'No to-dos.');
}

export function probes(answer: Api.ProbesAnswer): string[] {
  return orElse(answer.probes.map(describeSite), 'No debug probes.');
}

export function graph({ nodes }: Api.GraphAnswer): string[] {
  const list = (title: string, edges: Edge[]): string[] =>
    edges.length === 0 ? [] : [`  ${title}`, ...edges.map((edge) => `    ${describeEdge(edge)}`)];
  return nodes.flatMap(({ id, declaration, calls, calledBy, uses, usedBy }) => [
    declaration ? headline(declaration) : `${id}, which is outside the index`,
    ...list('calls', calls),
    ...list('uses', uses),
    ...orElse(
      [...list('called by', calledBy), ...list('used by', usedBy)],
      '  nothing in the index names it',
    ),
  ]);
}

export function tags(answer: Api.TagsAnswer): string[] {
  const lines = answer.tags.flatMap(({ name, declarations }) => [
    name,
    ...orElse(declarations.map(headline), 'no declaration has this tag').map((line) => `  ${line}`),
  ]);
  return orElse(lines, 'No declaration has a @gtag.');
}

export function pipelines({ scenes }: Api.PipelineAnswer): string[] {
  const paths = (list: readonly string[]): string => list.join(', ') || 'nothing';
  return scenes.flatMap(({ name, pipeline }) =>
    pipeline
      ? [
          name,
          ...pipeline.order.map((path, index) => `  ${String(index + 1).padStart(3)}  ${path}`),
          ...pipeline.signals.map(
            (signal) =>
              `  ${signal.name}${signal.nextStep ? ' (next step)' : ''}: ${paths(signal.emitters)} -> ${paths(signal.consumers)}`,
          ),
        ]
      : `${name}: its engine offers no pipeline`,
  );
}

function describe(declaration: DeclarationSummary): string[] {
  const [firstLine] = declaration.doc.split('\n');
  return [headline(declaration), ...(firstLine ? [`    ${firstLine}`] : [])];
}

function headline(declaration: DeclarationSummary): string {
  const {
    file,
    line,
    kind,
    signature,
    aliases: [name = declaration.name],
  } = declaration;
  if (kind === 'interface' || kind === 'type' || kind === 'enum')
    return `${file}:${line}  ${signature}`;
  const isCallable = kind === 'function' || kind === 'method';
  return `${file}:${line}  ${name || 'the file'}${isCallable || !signature ? '' : ': '}${signature}`;
}

function describeSite({ file, line, declaration, text }: Placed<Site>): string {
  return `${file}:${line}  ${declaration && `in ${declaration}: `}${text}`;
}

function describeEdge({ name, file, line }: Edge): string {
  return file === undefined ? name : `${name || 'the top level'}  ${file}:${line}`;
}

function orElse(lines: string[], none: string): string[] {
  return lines.length > 0 ? lines : [none];
}
