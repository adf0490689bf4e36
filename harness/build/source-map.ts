import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Bundle } from './bundle.ts';

export interface StackFrame {
  /** From the project's root, or from the package's name inside a dependency. */
  file: string;
  line: number;
  column: number;
  functionName?: string;
}

/** V8 writes `at name (url:line:column)`, and Firefox and JavaScriptCore `name@url:line:column`. */
const FRAME = /^\s*(?:at (?:async )?(?:(.*?) \()?|(?:async\*)?([^@\s]*)@)?.*?\b(scene(?:\.node)?\.mjs):(\d+):(\d+)\)?$/gm;

const maps = new WeakMap<Bundle, Map<string, TraceMap>>();

/** The frames of a stack trace that lie in the scene's bundle, as places in its sources. */
export function mapStack(bundle: Bundle, stack: string): StackFrame[] {
  return [...stack.matchAll(FRAME)].flatMap(([, v8Name, otherName, entry, line, column]) => {
    if (!bundle.files.includes(entry!)) return [];
    const original = originalPositionFor(mapOf(bundle, entry!), { line: Number(line), column: Math.max(0, Number(column) - 1) });
    if (original.source === null) return [];
    const file = decodePath(original.source).replace(/^(.*\/)?node_modules\//, '');
    return [{ file, line: original.line, column: original.column + 1, functionName: v8Name || otherName || undefined }];
  });
}

/** The files that went into the bundle's code, from the project's root. */
export function listSources(bundle: Bundle): string[] {
  return mapOf(bundle, bundle.nodeEntry).sources.flatMap((source) => (source === null ? [] : decodePath(source)));
}

export function formatFrame({ file, line, column, functionName }: StackFrame): string {
  return functionName === undefined ? `${file}:${line}:${column}` : `${functionName} (${file}:${line}:${column})`;
}

function mapOf(bundle: Bundle, entry: string): TraceMap {
  const byEntry = maps.get(bundle) ?? new Map<string, TraceMap>();
  const map = byEntry.get(entry) ?? new TraceMap(readFileSync(join(bundle.folder, `${entry}.map`), 'utf8'));
  maps.set(bundle, byEntry.set(entry, map));
  return map;
}

function decodePath(source: string): string {
  try {
    return decodeURIComponent(source);
  } catch {
    return source;
  }
}
