// Finds the workers that a scene's modules start, and names the file that each one is built to.
import { hashParts } from '../../system/hash.ts';

export interface WorkerEntry {
  path: string;
  isModule: boolean;
}

const BEFORE_URL = /\bnew\s+(?:(?:self|window|globalThis)\.)?Worker\(\s*$/;
const MODULE_OPTION = /^[^)]*\)\s*,\s*\{[^}]*\btype["']?\s*:\s*["'`]module\b/;
/** Emscripten's threads and Node's own load their scripts in ways that bundling would break. */
const OWN_LOADER = /["'](?:node:)?worker_threads["']|\bem-pthread\b|\bPThread\./;
const PLACEHOLDER = /scene-worker-[\da-f]{8}\.mjs/g;
const NUMBER_LENGTH = 8;
const CONTEXT_LENGTH = 500;

/** The worker that `source` starts with the `new URL()` at `index`, which leads to `path`. */
export function workerAt(source: string, index: number, path: string): WorkerEntry | undefined {
  if (!startsWorker(source, index)) return undefined;
  const after = source.slice(source.indexOf('import.meta.url', index), index + CONTEXT_LENGTH);
  return { path, isModule: MODULE_OPTION.test(withoutComments(after)) };
}

export function startsWorker(source: string, index: number): boolean {
  const before = source.slice(Math.max(0, index - CONTEXT_LENGTH), index);
  return BEFORE_URL.test(withoutComments(before)) && !OWN_LOADER.test(source);
}

/** As in an import, a worker's name may lack its ending, or have `.js` for `.ts`. */
export function sourceNames(target: string): string[] {
  return [target.replace(/\.(m?)js$/, '.$1ts'), `${target}.ts`, `${target}.js`];
}

function withoutComments(code: string): string {
  return code.replace(/\/\*.*?\*\/|(?<=^|\s)\/\/[^\n]*/gs, '');
}

/**
 * Modules load in no fixed order, and their paths differ between machines. So a worker first gets
 * a placeholder, then a number by where it appears. Both are as long, so source maps still hold.
 */
export class WorkerNames {
  /** By file name. A worker's own workers are added when its code is numbered. */
  readonly entries = new Map<string, WorkerEntry>();
  private readonly found = new Map<string, WorkerEntry & { file?: string }>();

  placeholderFor(entry: WorkerEntry): string {
    const placeholder = fileOf(hashParts([entry.path, String(entry.isModule)]));
    if (!this.found.has(placeholder)) this.found.set(placeholder, entry);
    return placeholder;
  }

  number(code: Buffer): Buffer {
    if (this.found.size === 0) return code;
    const numbered = code.toString().replace(PLACEHOLDER, (placeholder) => {
      const entry = this.found.get(placeholder);
      if (!entry) return placeholder;
      entry.file ??= fileOf(String(this.entries.size + 1));
      this.entries.set(entry.file, entry);
      return entry.file;
    });
    return Buffer.from(numbered);
  }
}

function fileOf(digits: string): string {
  return `scene-worker-${digits.slice(0, NUMBER_LENGTH).padStart(NUMBER_LENGTH, '0')}.mjs`;
}
