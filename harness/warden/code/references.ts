import type TS from 'typescript';
import type { Declaration, Site } from '../records.ts';
import { onOneLine } from './signature.ts';
import type { TypeScript } from './typescript.ts';

const LONGEST_SITE = 120;
const DOTTED_NAME = /^(?!this\b|super\b)[\p{ID_Start}$_][\p{ID_Continue}$.]*$/u;

export interface Resolver {
  ts: TypeScript;
  checker: TS.TypeChecker;
  /** By each node that a symbol may give as its declaration. */
  declarations: Map<TS.Node, Declaration>;
  byId: Map<string, Declaration>;
  isIndexed: (file: TS.SourceFile) => boolean;
}

/** Whether `node` names a value, rather than declaring, importing or typing one. */
export function isReference(ts: TypeScript, node: TS.Node): boolean {
  const { parent } = node;
  if (node.kind === ts.SyntaxKind.SuperKeyword) return ts.isCallExpression(parent);
  if (!ts.isMemberName(node)) return false;
  if (ts.isPropertyAccessExpression(parent) || ts.isShorthandPropertyAssignment(parent))
    return true;
  if (ts.isExpressionWithTypeArguments(parent)) return !ts.isPartOfTypeNode(parent);
  const { name, propertyName } = parent as Partial<TS.BindingElement>;
  return (
    node !== name &&
    node !== propertyName &&
    !ts.isTypeNode(parent) &&
    !ts.isQualifiedName(parent) &&
    !ts.isJsxClosingElement(parent)
  );
}

/** Adds what `name` stands for to the callees or uses of `owner`, and to its holes or probes. */
export function noteReference(resolver: Resolver, name: TS.Node, owner: Declaration): void {
  const { ts } = resolver;
  const { parent } = name;
  const whole = ts.isPropertyAccessExpression(parent) && parent.name === name ? parent : name;
  const call = callOf(ts, whole);
  const target = declarationOf(resolver, name, call !== undefined) ?? addedMember(resolver, whole);
  if (!target) {
    const outside = call && nameOutside(resolver, whole);
    if (outside) owner.callees.push(outside);
    if (call && outside === 'stub') owner.holes.push(siteOf(call));
    return;
  }
  if (call) owner.callees.push(target.id);
  else if (target !== owner) owner.uses.push(target.id);
  // Its own file may name a stub for other ends than to leave a hole.
  if (!call && target.file === owner.file) return;
  if (target.name === 'stub' || hasTag(target, 'hole')) owner.holes.push(siteOf(call ?? whole));
  if (hasTag(target, 'probe')) owner.probes.push(siteOf(call ?? whole));
}

export function declarationOfSymbol(
  { ts, checker, declarations }: Resolver,
  symbol: TS.Symbol | undefined,
): Declaration | undefined {
  const given = symbol?.valueDeclaration;
  const value =
    given && ts.isShorthandPropertyAssignment(given)
      ? checker.getShorthandAssignmentValueSymbol(given)
      : symbol;
  const meant =
    value && value.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(value) : value;
  // A type may share its name with the value.
  const nodes = [meant?.valueDeclaration ?? [], meant?.declarations ?? []].flat();
  return nodes
    .map((node) => declarations.get(node))
    .find((found) => found && found.kind !== 'module');
}

function declarationOf(
  resolver: Resolver,
  name: TS.Node,
  isCalled: boolean,
): Declaration | undefined {
  const { ts, checker, declarations } = resolver;
  const symbol = checker.getSymbolAtLocation(name);
  const named = declarationOfSymbol(resolver, symbol);
  const isUnpacked = symbol?.valueDeclaration && ts.isBindingElement(symbol.valueDeclaration);
  if (named || !(isCalled || isUnpacked)) return named;
  // The type leads to the function behind a second name, such as `add` after `const { add } = Fixed`.
  const type = checker.getNonNullableType(checker.getTypeAtLocation(name));
  const [signature] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
  return signature?.declaration && declarations.get(signature.declaration);
}

/** TypeScript misses a member that is added inside a function, as old libraries add all of theirs. */
function addedMember(resolver: Resolver, node: TS.Node): Declaration | undefined {
  const { ts, checker, byId } = resolver;
  if (!ts.isPropertyAccessExpression(node)) return undefined;
  const holder = declarationOfSymbol(resolver, checker.getSymbolAtLocation(node.expression));
  return holder && byId.get(`${holder.file}#${holder.name}.${node.name.text}`);
}

function callOf(ts: TypeScript, callee: TS.Node): TS.Node | undefined {
  const { parent } = callee;
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent))
    return parent.expression === callee ? parent : undefined;
  if (ts.isNonNullExpression(parent) || ts.isParenthesizedExpression(parent))
    return callOf(ts, parent);
  if (ts.isTaggedTemplateExpression(parent) || ts.isDecorator(parent)) return parent;
  const isComponent = ts.isJsxOpeningLikeElement(parent) && !/^[a-z]\w*$/.test(callee.getText());
  return isComponent ? parent : undefined;
}

/** A global's or a package's function, as it is written. A method of a local value has no such name. */
function nameOutside({ ts, checker, isIndexed }: Resolver, callee: TS.Node): string | undefined {
  let first = callee;
  while (ts.isPropertyAccessExpression(first)) first = first.expression;
  if (!ts.isIdentifier(first)) return undefined;
  const written = callee.getText().replace(/[\s?]/g, '');
  const symbol = checker.getSymbolAtLocation(first);
  const meant =
    symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const isOwn = meant?.declarations?.some((node) => isIndexed(node.getSourceFile()));
  return !isOwn && written !== 'require' && DOTTED_NAME.test(written) ? written : undefined;
}

function hasTag({ doc }: Declaration, tag: string): boolean {
  return doc.split(/\s+/).includes(`@${tag}`);
}

function siteOf(node: TS.Node): Site {
  const { line } = node.getSourceFile().getLineAndCharacterOfPosition(node.getStart());
  return { line: line + 1, text: onOneLine(node.getText(), LONGEST_SITE) };
}
