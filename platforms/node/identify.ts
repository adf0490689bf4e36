import { PlatformError } from '../../harness/contract/errors.ts';
import type { Identity } from '../../harness/contract/platform.ts';
import { MESSAGE_MARK } from '../../harness/contract/run.ts';
import {
  cleanEnvironment,
  DEFAULT_LOCALE,
  localeVariables,
} from '../../harness/system/environment.ts';
import { ask, type Question } from '../shared/process/ask.ts';
import { IS_X86, isX86Arch } from '../shared/process/cpu.ts';

interface Answer {
  os: string;
  arch: string;
  version: string;
  isX86: boolean;
  language: string;
  timeZone: string;
  options?: string;
}

const SCRIPT = `const place = typeof Intl === 'object' ? Intl.DateTimeFormat().resolvedOptions() : { locale: 'none', timeZone: 'unknown' };
console.log(${JSON.stringify(MESSAGE_MARK)} + JSON.stringify({
  os: process.platform, arch: process.arch, version: process.versions.node, isX86: ${IS_X86},
  language: place.locale, timeZone: place.timeZone, options: process.env.NODE_OPTIONS,
}));`;

/** Asks the Node that `command` starts what it is. */
export async function identifyNode(
  platform: string,
  {
    command,
    cwd,
    remedy,
    env = cleanEnvironment(localeVariables()),
  }: Pick<Question, 'command' | 'cwd' | 'remedy'> & Partial<Question>,
  signal: AbortSignal,
): Promise<Identity> {
  const question: Question = {
    command: [...command, '-'],
    cwd,
    env,
    input: SCRIPT,
    title: 'Node',
    remedy,
  };
  const { os, arch, version, isX86, language, timeZone, options } = await ask<Answer>(
    question,
    signal,
  );
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major < 18 || (major === 18 && minor < 18))
    throw new PlatformError(`Node ${version} is too old to run scenes`, 'Use Node 18.18 or later.');
  if (isX86 !== isX86Arch(arch))
    throw new PlatformError(
      `this Node says that it is ${arch}, and its arithmetic is another CPU's`,
      remedy,
    );
  // Behind a prefix these are out of our hands, and they can change a result.
  const details = {
    ...(language !== DEFAULT_LOCALE.language && { locale: language }),
    ...(timeZone !== DEFAULT_LOCALE.timeZone && { 'time zone': timeZone }),
    ...(options && { NODE_OPTIONS: options }),
  };
  return {
    platform,
    os,
    arch,
    runtime: `Node ${version}`,
    ...(Object.keys(details).length > 0 && { details }),
  };
}
