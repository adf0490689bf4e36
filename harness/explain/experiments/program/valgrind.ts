import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { optionsOfRun } from '../../../probe/native/options.ts';
import { plainRun } from '../../../session/prepare.ts';
import { cleanEnvironment } from '../../../system/environment.ts';
import { installCommand } from '../../../system/install-advice.ts';
import type { Origin } from '../../explanation.ts';
import type { Side } from '../../lab.ts';
import { originAtLines } from '../../native/debug-info.ts';
import type { Scope } from './runs.ts';

const TIMEOUT_MS = 120_000;

const STACK_ORIGIN = /created by a stack allocation\n.* at 0x\w+: (.+) \((\/.+):(\d+)\)/;

/** The function whose local variable is used unwritten. `lack` says why there is none. */
export async function findUnwrittenVariable(
  { lab, step }: Scope,
  { scene, platform, conditions }: Side,
): Promise<{ origin?: Origin; lack?: string }> {
  if (which.sync('valgrind', { nothrow: true }) === null) {
    const remedy = installCommand({ apt: 'valgrind' }) ?? 'explain it on Linux, with valgrind';
    return { lack: `for its function: ${remedy}` };
  }
  const { artifact, inputs } = plainRun(scene, platform);
  if (artifact.kind !== 'program') return {};
  const { tempFolder, signal } = lab.session;
  const log = join(mkdtempSync(join(tempFolder, 'valgrind-')), 'log');
  // Valgrind is slow, so the program is asked to end at the step.
  const definition = { ...artifact.definition, steps: [step] };
  const { args, env } = optionsOfRun({ ...artifact, definition }, { conditions });
  const flags = ['--track-origins=yes', '--fullpath-after=', '--vgdb=no', `--log-file=${log}`];
  await execa('valgrind', [...flags, artifact.file, ...args], {
    cwd: artifact.cwd,
    env: cleanEnvironment(env),
    extendEnv: false,
    input: inputs === undefined ? '' : `${inputs}\n`,
    stdout: 'ignore',
    stderr: 'ignore',
    timeout: TIMEOUT_MS,
    cancelSignal: signal,
    reject: false,
  });
  const errors = (existsSync(log) ? readFileSync(log, 'utf8') : '')
    .split(/^==\d+== $/m)
    .filter((error) => STACK_ORIGIN.test(error));
  // A value that is being reported is surely one that matters.
  const error = errors.find((text) => /: samesim_\w+/.test(text)) ?? errors[0] ?? '';
  const [, name, path, line] = STACK_ORIGIN.exec(error) ?? [];
  if (path === undefined)
    return { lack: 'valgrind did not see it, so the optimiser may have dropped it: try -O0 -Wall' };
  const origin = originAtLines(lab, [{ path, line: Number(line) }], {
    expression: `a local variable of ${name}`,
    step,
    values: ['', ''],
  });
  return { origin: origin && { ...origin, evidence: 'Valgrind saw its value used unwritten.' } };
}
