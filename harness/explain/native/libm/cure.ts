// One libm, musl's, compiled into every target.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { PlatformError } from '../../../contract/errors.ts';
import { projectPath } from '../../../project/project.ts';
import { messageOf } from '../../../system/errors.ts';
import { writeFileAtomically } from '../../../system/write-file.ts';
import { atStep, upToStep } from '../../between-stamps.ts';
import { firstDifference } from '../../compare-results.ts';
import type { Cure, Pair } from '../../explanation.ts';
import { artifactOf, type Lab, type Side } from '../../lab.ts';
import { adviseOnFlags, describeObstacle, NO_CONTRACTION, takesFlags } from '../builds.ts';
import { makePortableHeader } from './portable-header.ts';

const HEADER = 'portable-libm.h';
export const PORTABLE_FLAGS = `\`${NO_CONTRACTION} -include ${HEADER}\``;

export async function tryLibmCure(lab: Lab, sides: Pair<Side>): Promise<Cure> {
  const { project } = lab.session;
  let advice = 'compile one libm into every target';
  try {
    const file = projectPath(project, await writeHeader(lab));
    advice = `copy ${file} (musl's libm) to your sources, and add ${PORTABLE_FLAGS} to every target's build, and to the game's own`;
    const step = await firstDifferenceWithPortableLibm(lab, sides);
    return step === undefined
      ? { outcome: 'works', summary: `${advice}. Both builds then agree ${upToStep(sides[0])}` }
      : {
          outcome: 'not enough',
          summary: `${advice}. They still differ ${atStep(sides[0], step)}: see that {flags} reaches every compiler, and explain again for the next cause`,
        };
  } catch (error) {
    return {
      outcome: 'not tried',
      summary: `${advice}. It was not tried: ${describeObstacle(error)}`,
    };
  }
}

/** Rejects with a PlatformError if the sides cannot be built so. */
export async function firstDifferenceWithPortableLibm(
  lab: Lab,
  sides: Pair<Side>,
): Promise<number | undefined> {
  const without = sides.filter((side) => !takesFlags(side));
  if (without.length > 0)
    throw new PlatformError(
      `no flags reach ${without.map(({ label }) => label).join(' and ')}`,
      adviseOnFlags(without),
    );
  lab.announce('rebuilding with one libm');
  const header = await writeHeader(lab);
  // In a word such as CMAKE_C_FLAGS, a space would split the path.
  const plainPath = /^[\w/.-]+$/.test(header) ? header : join(lab.session.tempFolder, HEADER);
  if (plainPath !== header) copyFileSync(header, plainPath);
  const flags = [NO_CONTRACTION, '-include', plainPath];
  const rebuilt = await lab.rebuild(sides, { flags });
  // Throws what a failed build said.
  for (const side of rebuilt) artifactOf(side);
  return firstDifference(...(await lab.runBoth(rebuilt, {})));
}

/** Gives its path. The file that is tried is the one that the user takes. */
async function writeHeader({ session }: Lab): Promise<string> {
  const path = join(session.project.reportsFolder, HEADER);
  const text = await makePortableHeader(session.signal);
  try {
    writeFileAtomically(path, text);
  } catch (error) {
    throw new PlatformError(`${path} cannot be written: ${messageOf(error)}`);
  }
  return path;
}
