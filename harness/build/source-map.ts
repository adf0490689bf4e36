import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { HOST_URL, type Artifact, type ModuleArtifact } from '../contract/artifact.ts';
import type { Once } from '../contract/platform.ts';
import { createOnce } from '../system/once.ts';

export interface StackFrame {
  /** From the project's root, or from the package's name inside a dependency. */
  file: string;
  /** From the project's root in any case. */
  path: string;
  line: number;
  /** From 1. */
  column: number;
  functionName?: string;
}

/** V8 writes `at name (url:line:column)`, and Firefox and JavaScriptCore `name@url:line:column`. */
const FRAME = /^\s*(?:at (?:async )?(?:(.*?) \()?|(?:async\*)?([^@\s]*)@)?(.*):(\d+):(\d+)\)?$/gm;
const BUNDLED_SCRIPT = /\bscene[\w.-]*\.mjs$/;

const maps = new WeakMap<Artifact, Once>();

/** The frames of a stack trace that lie in the artifact's code, as places in its sources. */
export function mapStack(artifact: Artifact, stack: string): StackFrame[] {
  if (artifact.kind !== 'module') return [];
  return [...stack.matchAll(FRAME)].flatMap(([, v8Name, otherName, url = '', line, column]) => {
    const entry = BUNDLED_SCRIPT.exec(url)?.[0] ?? '';
    const place = artifact.mappedFiles.includes(entry)
      ? mapPosition(artifact, entry, Number(line), Math.max(0, Number(column) - 1))
      : findServedPlace(artifact, url, Number(line), Number(column));
    return place ? [{ ...place, functionName: v8Name || otherName || undefined }] : [];
  });
}

/** A served script runs as it is, so its lines need no map. */
function findServedPlace(
  { servedScripts = {} }: ModuleArtifact,
  url: string,
  line: number,
  column: number,
): StackFrame | undefined {
  const urlPath = unescape(url.replace(/^https?:\/\/[^/]*|[?#].*/g, ''));
  const path = Object.hasOwn(servedScripts, urlPath) ? servedScripts[urlPath] : undefined;
  return path === undefined || HOST_URL.test(url) ? undefined : { file: path, path, line, column };
}

/** Where a place in one of the artifact's `mappedFiles` comes from. `column` counts from 0. */
export function mapPosition(
  artifact: ModuleArtifact,
  script: string,
  line: number,
  column: number,
): StackFrame | undefined {
  const original = originalPositionFor(mapOf(artifact, script), { line, column });
  if (original.source === null) return undefined;
  return {
    file: shortenSourcePath(original.source),
    path: unescape(original.source),
    line: original.line,
    column: original.column + 1,
  };
}

export function formatFrame({ file, line, column, functionName }: StackFrame): string {
  return functionName === undefined
    ? `${file}:${line}:${column}`
    : `${functionName} (${file}:${line}:${column})`;
}

/** A source map's path as messages give it. */
export function shortenSourcePath(source: string): string {
  return unescape(source).replace(/^(.*\/)?node_modules\//, '');
}

function mapOf(artifact: ModuleArtifact, file: string): TraceMap {
  const once = maps.get(artifact) ?? createOnce();
  maps.set(artifact, once);
  return once(file, () => new TraceMap(readFileSync(join(artifact.folder, `${file}.map`), 'utf8')));
}
