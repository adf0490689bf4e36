import type TS from 'typescript';
import { isDocComment } from '../../system/comments.ts';
import type { DeclarationKind } from '../records.ts';
import type { TypeScript } from './typescript.ts';

/** A declaration as it stands in the syntax tree. */
export interface Declared {
  kind: DeclarationKind;
  name: string;
  node: TS.Node;
  /** The function, class or other value that it names. It is `node` itself if that has none. */
  value: TS.Node;
  /** What its comments stand beside. */
  statement: TS.Node;
  parent?: Declared;
}

type Named = Pick<Declared, 'kind' | 'name' | 'value'> & { isWholeName?: boolean };

/** A file's declarations in the order of its text, the module first. `visit` gets every node with the innermost one around it. */
export function findDeclarations(
  ts: TypeScript,
  file: TS.SourceFile,
  visit: (node: TS.Node, owner: Declared) => void,
): Declared[] {
  const module: Declared = { kind: 'module', name: '', node: file, value: file, statement: file };
  const all = [module];
  // Generated code nests deeper than the call stack goes.
  const pending: [TS.Node, Declared][] = [[file, module]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    const named = nameOf(ts, node);
    const owner = named ? declare(ts, node, named, parent) : parent;
    if (named) all.push(owner);
    visit(node, owner);
    const children: TS.Node[] = [];
    ts.forEachChild(node, (child) => void children.push(child));
    for (const child of children.reverse()) pending.push([child, owner]);
  }
  return all;
}

export function docCommentOf(ts: TypeScript, statement: TS.Node): string | undefined {
  const { text } = statement.getSourceFile();
  return ts
    .getLeadingCommentRanges(text, statement.pos)
    ?.map(({ pos, end }) => text.slice(pos, end))
    .findLast(isDocComment);
}

function declare(ts: TypeScript, node: TS.Node, named: Named, parent: Declared): Declared {
  const { kind, value, isWholeName } = named;
  const name = isWholeName || parent.name === '' ? named.name : `${parent.name}.${named.name}`;
  return { kind, name, node, value, statement: statementOf(ts, node), parent };
}

function statementOf(ts: TypeScript, node: TS.Node): TS.Node {
  if (ts.isBinaryExpression(node) && ts.isExpressionStatement(node.parent)) return node.parent;
  if (!ts.isVariableDeclaration(node) || !ts.isVariableDeclarationList(node.parent)) return node;
  const { declarations, parent } = node.parent;
  return declarations.length === 1 && ts.isVariableStatement(parent) ? parent : node;
}

function nameOf(ts: TypeScript, node: TS.Node): Named | undefined {
  const as = (kind: DeclarationKind, fallback = 'default'): Named => ({
    kind,
    name: textOfName(ts, node) ?? fallback,
    value: node,
  });
  if (ts.isFunctionDeclaration(node)) return as('function');
  if (ts.isClassDeclaration(node)) return as('class');
  if (ts.isInterfaceDeclaration(node)) return as('interface');
  if (ts.isTypeAliasDeclaration(node)) return as('type');
  if (ts.isEnumDeclaration(node)) return as('enum');
  if (ts.isModuleDeclaration(node)) return as('namespace');
  if (ts.isConstructorDeclaration(node)) return as('method', 'constructor');
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node) || ts.isAccessor(node))
    return as('method');
  if (ts.isVariableDeclaration(node)) return nameVariable(ts, node);
  if (ts.isBindingElement(node) && ts.isIdentifier(node.name))
    return ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export ? as('variable') : undefined;
  if (ts.isExportAssignment(node) && !ts.isIdentifier(node.expression))
    return nameValue(ts, 'default', node.expression);
  if (ts.isBinaryExpression(node)) return nameAssignment(ts, node);
  return nameProperty(ts, node);
}

function nameVariable(ts: TypeScript, node: TS.VariableDeclaration): Named | undefined {
  if (!ts.isIdentifier(node.name)) return undefined;
  const named = nameValue(ts, node.name.text, node.initializer ?? node);
  const { value } = named;
  if (ts.isCallExpression(value) && value.expression.getText() === 'require') return undefined;
  const around = node.parent.parent.parent;
  const isAtTop =
    ts.isVariableStatement(node.parent.parent) &&
    (ts.isSourceFile(around) || ts.isModuleBlock(around));
  return isAtTop || named.kind !== 'variable' || hasMethods(ts, value) ? named : undefined;
}

/** Data would swamp the index, so a property is in it only if it is code or is documented. */
function nameProperty(ts: TypeScript, node: TS.Node): Named | undefined {
  const hasValue = ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node);
  if (!hasValue && !ts.isPropertySignature(node)) return undefined;
  const given = hasValue ? node.initializer : node.type;
  const { kind, name, value } = nameValue(ts, textOfName(ts, node) ?? '', given ?? node);
  if (kind !== 'variable') return { kind: kind === 'function' ? 'method' : kind, name, value };
  return hasMethods(ts, value) || docCommentOf(ts, node) !== undefined
    ? { kind: 'property', name, value }
    : undefined;
}

/** The forms from before classes and modules: `Body.prototype.move = function` and `exports.step =`. */
function nameAssignment(
  ts: TypeScript,
  { left, operatorToken, right }: TS.BinaryExpression,
): Named | undefined {
  if (operatorToken.kind !== ts.SyntaxKind.EqualsToken || !ts.isPropertyAccessExpression(left))
    return undefined;
  const written = left.getText().replace(/\s+/g, '');
  const name = written
    .replace(/^module\.exports$/, 'default')
    .replace(/^(this|(module\.)?exports)\.|\.prototype\b/g, '');
  const named = nameValue(ts, name, right);
  if (named.kind === 'variable' && !hasMethods(ts, named.value)) return undefined;
  const isOwn = written.startsWith('this.');
  const isMethod = named.kind === 'function' && (isOwn || name.includes('.'));
  return { ...named, kind: isMethod ? 'method' : named.kind, isWholeName: !isOwn };
}

function nameValue(ts: TypeScript, name: string, given: TS.Node): Named {
  const value = unwrap(ts, given);
  if (ts.isClassExpression(value)) return { kind: 'class', name, value };
  return { kind: ts.isFunctionLike(value) ? 'function' : 'variable', name, value };
}

function unwrap(ts: TypeScript, node: TS.Node): TS.Node {
  return ts.isParenthesizedExpression(node) ||
    ts.isAsExpression(node) ||
    ts.isSatisfiesExpression(node)
    ? unwrap(ts, node.expression)
    : node;
}

function hasMethods(ts: TypeScript, value: TS.Node): boolean {
  return (
    ts.isObjectLiteralExpression(value) &&
    value.properties.some((member) =>
      ts.isFunctionLike(ts.isPropertyAssignment(member) ? member.initializer : member),
    )
  );
}

function textOfName(ts: TypeScript, node: TS.Node): string | undefined {
  const { name } = node as TS.NamedDeclaration;
  return name && (ts.isStringLiteralLike(name) ? name.text : name.getText());
}
