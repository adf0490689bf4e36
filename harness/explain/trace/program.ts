import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseExpressionAt } from 'acorn';
import type { Node } from 'estree';
import { mapPosition, type StackFrame } from '../../build/source-map.ts';
import { WORKER_SCRIPT, type ModuleArtifact } from '../../contract/artifact.ts';
import { LIMITS } from '../../contract/limits.ts';
import { messageOf } from '../../system/errors.ts';
import { createOnce } from '../../system/once.ts';
import { formatMebibytes } from '../../system/words.ts';
import type { CodeFrame } from '../explanation.ts';
import { ExperimentFailure } from '../lab.ts';
import { cutFrame, readSourceLines } from '../sources.ts';
import { findSites, type Site } from './sites.ts';
import { headOf, listParents, nameNodeOf, nameOf, rangeOf } from './syntax.ts';

/** A function among the arguments, and all that follows it. */
const CALLBACK = /\((?:async\s*)?(?:function\b|(?:\([^()]*\)|[\w$]+)\s*=>)[^]*$/;
const LONGEST_EXPRESSION = 100;
const MONITOR_SOURCE = 'dist/kit/monitor.js';

export interface Script {
  file: string;
  code: string;
  sites: Site[];
  lineStarts: number[];
}

/** The code of one artifact's main thread: its sites, and where each one is in the sources. */
export class Program {
  readonly artifact: ModuleArtifact;
  readonly scripts: Script[];
  private readonly root: string;
  private readonly scriptOf = new Map<Site['parents'], Script>();
  private readonly once = createOnce();

  constructor(artifact: ModuleArtifact, root: string, withGiven: boolean) {
    this.artifact = artifact;
    this.root = root;
    const codes = artifact.mappedFiles
      .filter((file) => !WORKER_SCRIPT.test(file))
      .map((file) => ({ file, code: readFileSync(join(artifact.folder, file), 'utf8') }));
    if (codes.reduce((sum, { code }) => sum + code.length, 0) > LIMITS.tracedCodeBytes)
      throw new ExperimentFailure(
        `a bundle larger than the limit of ${formatMebibytes(LIMITS.tracedCodeBytes)}`,
      );
    this.scripts = codes.map(({ file, code }) => readScript(file, code, withGiven));
    for (const script of this.scripts)
      if (script.sites[0]) this.scriptOf.set(script.sites[0].parents, script);
    // The monitor changes nothing, and would fill each step's log with the state's bytes.
    for (const script of this.scripts)
      if (readFileSync(join(artifact.folder, `${script.file}.map`)).includes(MONITOR_SOURCE))
        script.sites = script.sites.filter(
          (site) => !this.placeOf(site)?.path.endsWith(MONITOR_SOURCE),
        );
  }

  /** By its last name, since a chain of calls may run over many lines. */
  placeOf(site: Site): StackFrame | undefined {
    return this.placeAt(site, nameNodeOf(site.node));
  }

  linesOf({ path }: StackFrame): string[] {
    return this.once(path, () => readSourceLines(this.root, path));
  }

  /** The expression as its author wrote it, or else as it was bundled. */
  show(site: Site, place: StackFrame): { expression: string; frame?: CodeFrame } {
    const lines = this.linesOf(place);
    const start = this.placeAt(site, site.node);
    const isInFile = start?.path === place.path;
    const written = isInFile ? findTwin(site.node, textFrom(lines, start)) : undefined;
    const text =
      written ?? this.scriptOf.get(site.parents)?.code.slice(...rangeOf(site.node)) ?? '';
    const expression = text
      .replace(CALLBACK, '(...)')
      .replace(/\s*\n\s*(?=\??\.)/g, '')
      .replace(/\s+/g, ' ');
    return {
      expression:
        expression.length > LONGEST_EXPRESSION
          ? `${expression.slice(0, LONGEST_EXPRESSION)}...`
          : expression,
      frame: cutFrame(lines, isInFile && start.line === place.line ? start : place, text.length),
    };
  }

  private placeAt({ parents }: Site, node: Node): StackFrame | undefined {
    const script = this.scriptOf.get(parents);
    if (!script) return undefined;
    const [offset] = rangeOf(node);
    const line = countUpTo(script.lineStarts, offset);
    const column = offset - (script.lineStarts[line - 1] ?? 0);
    return mapPosition(this.artifact, script.file, line, column);
  }
}

function readScript(file: string, code: string, withGiven: boolean): Script {
  const breaks = [...code.matchAll(/\r\n?|[\n\u2028\u2029]/g)];
  const lineStarts = [0, ...breaks.map((match) => match.index + match[0].length)];
  try {
    return { file, code, lineStarts, sites: findSites(code, withGiven) };
  } catch (error) {
    throw new ExperimentFailure(`a bundle that cannot be instrumented: ${messageOf(error)}`);
  }
}

/** How many of the ascending numbers are at most `limit`. */
function countUpTo(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ascending[middle] ?? Infinity) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function textFrom(lines: readonly string[], { line, column }: StackFrame): string {
  return lines
    .slice(line - 1, line + 20)
    .join('\n')
    .slice(column - 1);
}

/** The like expression with which `source` starts. Types in it hide it. */
function findTwin(node: Node, source: string): string | undefined {
  const shapeOf = (part?: Node): string => (part ? `${part.type} ${shapeOf(headOf(part))}` : '');
  try {
    const whole = parseExpressionAt(source, 0, {
      ecmaVersion: 'latest',
      ranges: true,
      allowAwaitOutsideFunction: true,
      allowSuperOutsideMethod: true,
      checkPrivateFields: false,
    }) as unknown as Node;
    const parts = [whole, ...listParents(whole).keys()].filter(
      (part) => rangeOf(part)[0] === 0 && part.type === node.type,
    );
    // A bundler lengthens an import's name, and a minifier changes a variable's.
    const twin =
      parts.find((part) => shapeOf(part) === shapeOf(node) && nameOf(part) === nameOf(node)) ??
      parts.find((part) => nameOf(part) === nameOf(node)) ??
      parts.find((part) => shapeOf(part) === shapeOf(node));
    return twin && source.slice(...rangeOf(twin));
  } catch {
    return undefined;
  }
}
