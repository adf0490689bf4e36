import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { usualPlaces } from '../../../platforms/node/compatible.ts';
import { cacheFolder } from '../../../platforms/shared/cache-folder.ts';
import { say } from '../apt.ts';

/** From their makers' npm packages: conda-forge's Bun, 1.3.11, crashes when a worker ends. */
const VERSIONS = { bun: '1.5.0', deno: '2.9.6' };

export default async function installRuntimes(): Promise<void> {
  for (const [program, version] of Object.entries(VERSIONS)) {
    if (findRuntime(program) !== undefined) continue;
    const folder = join(cacheFolder(), program);
    say(`installing ${program} ${version} from npm into ${folder}`);
    await execa('npm', ['install', '--prefix', folder, `${program}@${version}`], {
      stdin: 'ignore',
    });
  }
}

/** The executable of `bun` or `deno`, if it is there. */
export function findRuntime(program: string): string | undefined {
  return [process.env[`SAMESIM_${program.toUpperCase()}`] ?? '', ...usualPlaces(program, '.')]
    .flatMap((place) => (place ? (which.sync(place, { nothrow: true }) ?? []) : []))
    .at(0);
}
