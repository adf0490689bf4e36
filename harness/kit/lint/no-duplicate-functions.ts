import { relative, sep } from 'node:path';
import type { Rule } from 'eslint';
import { settingOf } from './context.ts';
import { listShapes, type FunctionShape } from './function-shapes.ts';
import { readProjectShapes } from './project-shapes.ts';

interface Located extends FunctionShape {
  file: string;
}

/** No function repeats another, in any file and under any names. */
export const noDuplicateFunctions: Rule.RuleModule = {
  meta: { type: 'suggestion', schema: [] },
  create: (context) => ({
    Program() {
      const { cwd, physicalFilename, sourceCode } = context;
      const locate = (path: string, shapes: FunctionShape[]): Located[] =>
        shapes.map((shape) => ({ ...shape, file: relative(cwd, path).split(sep).join('/') }));
      const own = locate(physicalFilename, listShapes(sourceCode));
      if (own.length === 0) return;
      const hashes = new Set(own.map(({ hash }) => hash));
      const sources = settingOf(context, 'sources') ?? ['.'];
      const others = readProjectShapes(cwd, sources, physicalFilename).flatMap(([path, shapes]) =>
        locate(
          path,
          shapes.filter(({ hash }) => hashes.has(hash)),
        ),
      );
      let repeatedUpTo = 0;
      for (const shape of own) {
        const same = [...own, ...others].filter(({ hash }) => hash === shape.hash);
        // What lies inside a repeated function is repeated with it.
        if (same.length === 1 || shape.range[0] < repeatedUpTo) continue;
        repeatedUpTo = shape.range[1];
        const message = describe(shape, same.sort(byClaimToStay));
        if (message) context.report({ loc: { line: shape.line, column: shape.column }, message });
      }
    },
  }),
};

/** The one to keep is told of a copy in another file, since that file may not be linted. */
function describe(shape: Located, [kept, ...copies]: Located[]): string | undefined {
  const called = ({ name }: Located): string => (name ? `\`${name}\`` : 'the function');
  const at = (other: Located): string => `${called(other)} at ${other.file}:${other.line}`;
  const subject = shape.name ? called(shape) : 'This function';
  if (kept && kept !== shape) return `${subject} repeats ${at(kept)}. Reuse that one.`;
  const copy = copies.find(({ file }) => file !== shape.file);
  return copy && `${subject} is repeated by ${at(copy)}. Reuse this one there.`;
}

function byClaimToStay(a: Located, b: Located): number {
  return (
    Number(b.name !== undefined) - Number(a.name !== undefined) ||
    Number(b.isExported) - Number(a.isExported) ||
    Number(a.file > b.file) - Number(a.file < b.file) ||
    a.range[0] - b.range[0]
  );
}
