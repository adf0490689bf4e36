import { stripVTControlCharacters } from 'node:util';
import { LIMITS } from '../../contract/limits.ts';
import type { Executed } from '../../system/execute.ts';
import { findViteConfig } from './config-file.ts';
import type { ViteFailure } from './job.ts';

/** Stack frames, excerpts of code and headings, which say nothing once they are on one line. */
const CLUTTER = /^\s+at |^\s*\d*\s*[|│]|^\s*\d+: |^[\s^─╯]*$|^Build failed with \d+ errors?:$/;
/** Vite goes on to suggest `external`, which would leave the import to fail in every run. */
const UNRESOLVED = /\w+ failed to resolve import ".*?" from ".*?"/;

export function describeFailure({ failure, hasLoadedConfig }: ViteFailure, root: string): string {
  const message = toOneLine(failure).slice(0, LIMITS.messageLength).replace(/\.?$/, '.');
  if (!hasLoadedConfig) {
    const config = findViteConfig(root) ?? "Vite's config";
    return `${config} does not load: ${message} Correct it until \`npx vite build\` starts.`;
  }
  const [unresolved] = UNRESOLVED.exec(message) ?? [];
  return unresolved === undefined
    ? `Vite says: ${message} Correct the file or the plugin that it names.`
    : `${unresolved}. Install the package, or correct the import.`;
}

/** For a process that left no result. `failure` is absent if its exit code was 0. */
export function describeEarlyEnd({ failure, output, hasTimedOut }: Executed): string {
  // The first word is the program's name, which is Node's.
  const how = failure?.replace(/^\S+/, 'it') ?? 'it exited';
  const printed = toOneLine(output).slice(-LIMITS.messageLength);
  const fix = hasTimedOut
    ? 'Look for a plugin that hangs, or raise --timeout.'
    : 'Look for a plugin that ends the process, or never answers.';
  return `Vite did not finish: ${how}. ${fix}${printed && ` It printed: ${printed}`}`;
}

function toOneLine(text: string): string {
  return stripVTControlCharacters(text)
    .split(/\r?\n/)
    .filter((line) => !CLUTTER.test(line))
    .map((line) => line.trim().replace(/^╭─\[ (.*) \]$/, 'at $1'))
    .join(' ');
}
