import { setImmediate } from 'node:timers/promises';
import type TS from 'typescript';
import { linesOf } from '../../system/comments.ts';
import { unique } from '../../system/lists.ts';
import { shorten } from '../../system/words.ts';
import type { Declaration } from '../records.ts';
import { noteComments } from './comments.ts';
import { docCommentOf, findDeclarations, type Declared } from './declarations.ts';
import { declarationOfSymbol, isReference, noteReference, type Resolver } from './references.ts';
import { signatureOf } from './signature.ts';
import type { TypeScript } from './typescript.ts';

interface ReadFile {
  source: TS.SourceFile;
  declarations: Map<Declared, Declaration>;
  references: [name: TS.Node, owner: Declared][];
}

/** `files` gives each one's path in the index. Their order is that of the result. */
export async function readDeclarations(
  ts: TypeScript,
  program: TS.Program,
  files: Map<TS.SourceFile, string>,
  signal: AbortSignal,
): Promise<Declaration[]> {
  const resolver: Resolver = {
    ts,
    checker: program.getTypeChecker(),
    declarations: new Map(),
    byId: new Map(),
    isIndexed: (file) => files.has(file),
  };
  const read = [...files].map(([source, path]) => declareAll(resolver, source, path));
  for (const file of read) {
    await setImmediate(undefined, { signal }).catch(() => signal.throwIfAborted());
    fillIn(resolver, file);
  }
  return read.flatMap(({ declarations }) => [...declarations.values()]);
}

function declareAll(resolver: Resolver, source: TS.SourceFile, file: string): ReadFile {
  const { ts } = resolver;
  const references: ReadFile['references'] = [];
  const found = findDeclarations(ts, source, (node, owner) => {
    if (isReference(ts, node)) references.push([node, owner]);
  });
  const lineAt = (position: number): number =>
    source.getLineAndCharacterOfPosition(position).line + 1;
  const counts = new Map<string, number>();
  const declarations = new Map<Declared, Declaration>();
  for (const declared of found) {
    const { kind, name, node, value, statement } = declared;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const isModule = kind === 'module';
    const doc = isModule ? undefined : docCommentOf(ts, statement);
    const declaration: Declaration = {
      kind,
      id: `${file}#${name}${count > 1 ? `~${count}` : ''}`,
      name,
      aliases: [],
      file,
      line: isModule ? 1 : lineAt(statement.getStart()),
      endLine: lineAt(isModule ? source.text.trimEnd().length : statement.end),
      exported: false,
      signature: '',
      doc: doc === undefined ? '' : shorten(linesOf(doc).join('\n').trim()),
      tags: [],
      callees: [],
      uses: [],
      holes: [],
      debts: [],
      probes: [],
    };
    declarations.set(declared, declaration);
    resolver.byId.set(declaration.id, declaration);
    for (const key of [node, value, ...(ts.isBinaryExpression(node) ? [node.left] : [])])
      resolver.declarations.set(key, declaration);
  }
  return { source, declarations, references };
}

function fillIn(resolver: Resolver, { source, declarations, references }: ReadFile): void {
  const { ts, checker } = resolver;
  for (const [name, owner] of references) {
    const declaration = declarations.get(owner);
    if (declaration) noteReference(resolver, name, declaration);
  }
  noteComments(ts, source, declarations);
  const exported = exportsOf(resolver, source);
  for (const [declared, declaration] of declarations) {
    const { parent } = declared;
    const isOffered =
      parent && declarations.get(parent)?.exported && isMember(ts, declared, parent);
    // `Vector.dot = function` is as reachable as `Vector`, wherever it stands.
    const holder =
      ts.isBinaryExpression(declared.node) &&
      resolver.byId.get(declaration.id.replace(/\.[^.#]+$/, ''));
    const isAdded = holder && exported.has(holder);
    declaration.exported ||= exported.has(declaration) || isOffered === true || isAdded === true;
    noteAliases(resolver, declared, declaration);
    declaration.signature = signatureOf(ts, checker, declared);
    for (const key of ['tags', 'callees', 'uses'] as const)
      declaration[key] = unique(declaration[key]).sort();
  }
}

function exportsOf(resolver: Resolver, source: TS.SourceFile): Set<Declaration | undefined> {
  const { ts, checker } = resolver;
  // A CommonJS file has a symbol too, which `getSymbolAtLocation` keeps to itself.
  const module = (source as { symbol?: TS.Symbol }).symbol;
  const symbols = [...(module?.exports?.values() ?? [])];
  const whole = module?.exports?.get(ts.InternalSymbolName.ExportEquals);
  const members = whole ? checker.getTypeOfSymbol(whole).getProperties() : [];
  return new Set([...symbols, ...members].map((symbol) => declarationOfSymbol(resolver, symbol)));
}

/** `export const Fixed = { add }` offers the file's own `add` as `Fixed.add`. */
function noteAliases(resolver: Resolver, { value }: Declared, holder: Declaration): void {
  const { ts, checker } = resolver;
  if (!ts.isObjectLiteralExpression(value) || holder.name === 'default') return;
  for (const { name } of value.properties.filter(ts.isShorthandPropertyAssignment)) {
    const member = declarationOfSymbol(resolver, checker.getSymbolAtLocation(name));
    if (member?.file !== holder.file) continue;
    member.aliases.push(`${holder.name}.${name.text}`);
    member.exported ||= holder.exported;
  }
}

/** Whether whoever has `parent` can reach it. */
function isMember(ts: TypeScript, { node, name }: Declared, parent: Declared): boolean {
  const flags = ts.getCombinedModifierFlags(node as TS.Declaration);
  if (parent.kind === 'namespace') return (flags & ts.ModifierFlags.Export) !== 0;
  return node.parent === parent.value && !(flags & ts.ModifierFlags.Private) && !name.includes('#');
}
