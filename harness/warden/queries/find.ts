import MiniSearch from 'minisearch';
import type { Declaration } from '../records.ts';
import { stem } from './stem.ts';
import { hasName, summarize, type DeclarationSummary } from './summary.ts';

export interface Match extends DeclarationSummary {
  /** From 0 to 1, which the best match has. */
  score: number;
}

/** The best matches first, by name, by the words of the doc comment and by signature. */
export function find(declarations: readonly Declaration[], query: string, limit: number): Match[] {
  const byId = new Map(declarations.map((declaration) => [declaration.id, declaration]));
  const search = new MiniSearch<Declaration & { ownName: string }>({
    fields: ['ownName', 'name', 'aliases', 'doc', 'signature', 'tags'],
    tokenize: splitWords,
    processTerm: stem,
  });
  for (const declaration of declarations)
    if (declaration.kind !== 'module')
      search.add({ ...declaration, ownName: declaration.name.replace(/.*\./, '') });
  const results = search.search(query, {
    boost: { ownName: 3, name: 1.5, aliases: 1.5, signature: 0.7 },
    prefix: (term) => term.length > 2,
    fuzzy: (term) => (term.length > 4 ? 0.25 : false),
    boostDocument: (id: string) => weigh(byId.get(id), query),
  });
  const best = results[0]?.score ?? 1;
  return results.slice(0, limit).flatMap(({ id, score }) => {
    const declaration = byId.get(id as string);
    return declaration
      ? { ...summarize(declaration), score: Math.round((100 * score) / best) / 100 }
      : [];
  });
}

/** What is asked for exactly comes first, and then what can be imported and called. */
function weigh(declaration: Declaration | undefined, query: string): number {
  if (!declaration) return 0;
  const { signature, exported, kind } = declaration;
  const isNamed = hasName(declaration, query.trim());
  const hasTypes = signature.includes('(') && typesOf(query).endsWith(typesOf(signature));
  const isCallable = kind === 'function' || kind === 'method';
  return (isNamed ? 4 : 1) * (hasTypes ? 20 : 1) * (exported ? 1.3 : 1) * (isCallable ? 1.3 : 1);
}

/** `(a: Vec2, b: Vec2): Fixed` and `(Vec2, Vec2) => Fixed` come out the same. */
function typesOf(signature: string): string {
  return signature
    .replace(/\s+/g, '')
    .replace(/(?<=[(,])[\w$]+\??:/g, '')
    .replaceAll(')=>', '):');
}

/** `lerpAngle` is found by its whole name and by each word in it. */
function splitWords(text: string): string[] {
  return (text.match(/[\p{L}\p{N}]+/gu) ?? []).flatMap((word) => {
    const parts = word.split(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u);
    return parts.length > 1 ? [word, ...parts] : parts;
  });
}
