import { existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../harness/contract/errors.ts';
import type { PlatformContext } from '../../harness/contract/platform.ts';
import type { Conditions } from '../../harness/contract/run.ts';
import { cleanEnvironment, localeVariables } from '../../harness/system/environment.ts';

const ZONES = '/usr/share/zoneinfo';

/** The variables that put a program in a locale. One that is not installed is compiled for the session. */
export async function provideLocale(
  locale: NonNullable<Conditions['locale']>,
  { tempFolder, signal, once }: PlatformContext,
): Promise<Record<string, string>> {
  if (!existsSync(join(ZONES, locale.timeZone)))
    throw new PlatformError(
      `the time zone ${locale.timeZone} is not installed`,
      'On Debian: sudo apt-get install tzdata',
    );
  const variables = localeVariables(locale);
  const name = locale.language.replace('-', '_');
  const run = (file: string, ...args: string[]) =>
    execa(file, args, {
      env: cleanEnvironment(variables),
      extendEnv: false,
      reject: false,
      cancelSignal: signal,
    });
  return once(`locale ${name} ${locale.timeZone}`, async () => {
    if ((await run('locale', 'charmap')).stdout === 'UTF-8') return variables;
    const folder = mkdtempSync(join(tempFolder, 'locale-'));
    const compiled = await run('localedef', '-i', name, '-f', 'UTF-8', `${folder}/${name}.UTF-8`);
    if (!compiled.failed) return { ...variables, LOCPATH: folder };
    throw new PlatformError(
      `the locale ${name}.UTF-8 is not installed, and localedef cannot make it`,
      'On Debian: sudo apt-get install locales',
    );
  });
}
