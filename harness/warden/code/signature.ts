import type TS from 'typescript';
import type { Declared } from './declarations.ts';
import type { TypeScript } from './typescript.ts';

const LONGEST = 300;

/** On one line, with the types that TypeScript infers where none are written. */
export function signatureOf(ts: TypeScript, checker: TS.TypeChecker, declared: Declared): string {
  // A namespace import's type is its module's whole path, which differs from machine to machine.
  const text = describe(ts, checker, declared).replace(/import\("[^"]*?([^"/]*)"/g, 'import("$1"');
  return onOneLine(text, LONGEST);
}

export function onOneLine(text: string, longest: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > longest ? `${line.slice(0, longest)}...` : line;
}

function describe(ts: TypeScript, checker: TS.TypeChecker, declared: Declared): string {
  const { kind, node, value } = declared;
  const flags = ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
  const print = (part: TS.Node): string =>
    ts
      .createPrinter({ removeComments: true })
      .printNode(ts.EmitHint.Unspecified, part, node.getSourceFile());
  if (kind === 'module' || kind === 'namespace') return '';
  if (ts.isFunctionLike(value)) {
    const signature = checker.getSignatureFromDeclaration(value);
    return signature ? checker.signatureToString(signature, undefined, flags) : '';
  }
  if (ts.isClassLike(value))
    return ['class', ...(value.heritageClauses ?? []).map(print)].join(' ');
  if (kind === 'interface' || kind === 'type' || kind === 'enum')
    return print(node).replace(/^(export |default |declare )+/, '');
  const { name = value } = node as TS.NamedDeclaration;
  return checker.typeToString(checker.getTypeAtLocation(name), undefined, flags);
}
