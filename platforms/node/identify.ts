import { PlatformError } from '../../harness/contract/errors.ts';
import type { Identity } from '../../harness/contract/platform.ts';
import { MESSAGE_MARK } from '../../harness/contract/run.ts';
import {
  cleanEnvironment,
  DEFAULT_LOCALE,
  localeVariables,
} from '../../harness/system/environment.ts';
import { underWine, WINE_VARIABLE } from '../../harness/system/wine.ts';
import { ask, type Question } from '../shared/process/ask.ts';
import { IS_X86, isX86Arch } from '../shared/process/cpu.ts';

export type RuntimeTitle = 'Node' | 'Bun' | 'Deno';

type RuntimeQuestion = Pick<Question, 'command' | 'cwd' | 'remedy'> & Partial<Question>;

interface Answer {
  os: string;
  arch: string;
  /** Bun and Deno give a version of Node too: the one that they imitate. */
  versions: { node: string; bun?: string; deno?: string };
  isX86: boolean;
  isWine: boolean;
  language: string;
  timeZone: string;
  options?: string;
}

const SCRIPT = `const place = typeof Intl === 'object' ? Intl.DateTimeFormat().resolvedOptions() : { locale: 'none', timeZone: 'unknown' };
console.log(${JSON.stringify(MESSAGE_MARK)} + JSON.stringify({
  os: process.platform, arch: process.arch, versions: process.versions, isX86: ${IS_X86},
  language: place.locale, timeZone: place.timeZone, options: process.env.NODE_OPTIONS,
  isWine: process.platform === 'win32' && '${WINE_VARIABLE}' in process.env,
}));`;

/** Asks the Node that `command` starts what it is, and refuses anything else. */
export async function identifyNode(
  platform: string,
  question: RuntimeQuestion,
  signal: AbortSignal,
): Promise<Identity> {
  const { title, identity } = await identifyRuntime(platform, question, signal);
  if (title === 'Node') return identity;
  throw new PlatformError(
    `this is ${identity.runtime}, and not Node`,
    `${title} runs only on this machine, with no prefix: use \`--platform ${title.toLowerCase()}\`.`,
  );
}

/** Asks the Node, Bun or Deno that `command` starts what it is. */
export async function identifyRuntime(
  platform: string,
  {
    command,
    cwd,
    remedy,
    title: expected = 'Node',
    env = cleanEnvironment(localeVariables()),
  }: RuntimeQuestion,
  signal: AbortSignal,
): Promise<{ title: RuntimeTitle; identity: Identity }> {
  const question: Question = {
    command: [...command, '-'],
    cwd,
    env,
    input: SCRIPT,
    title: expected,
    remedy,
  };
  const { os, arch, versions, isX86, isWine, language, timeZone, options } = await ask<Answer>(
    question,
    signal,
  );
  const title = versions.bun ? 'Bun' : versions.deno ? 'Deno' : 'Node';
  const version = versions.bun ?? versions.deno ?? versions.node;
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (title === 'Node' && (major < 18 || (major === 18 && minor < 18)))
    throw new PlatformError(`Node ${version} is too old to run scenes`, 'Use Node 18.18 or later.');
  if (isX86 !== isX86Arch(arch))
    throw new PlatformError(
      `this ${title} says that it is ${arch}, and its arithmetic is another CPU's`,
      remedy,
    );
  // Behind a prefix these are out of our hands, and they can change a result.
  const details = {
    ...(language !== DEFAULT_LOCALE.language && { locale: language }),
    ...(timeZone !== DEFAULT_LOCALE.timeZone && { 'time zone': timeZone }),
    ...(options && { NODE_OPTIONS: options }),
  };
  const identity = {
    platform,
    os,
    arch,
    runtime: isWine ? underWine(`${title} ${version}`) : `${title} ${version}`,
    ...(Object.keys(details).length > 0 && { details }),
  };
  return { title, identity };
}
