import type { Diagnosis } from '../api/doctor.ts';
import { printable, type Paint } from '../report/terminal/style.ts';
import { describeIdentity } from '../report/words.ts';
import { PROJECT_FLAGS, RUN_FLAGS, type Command } from './command.ts';

export const doctorCommand: Command = {
  name: 'doctor',
  summary: 'Say which platforms work here, and how to get the others',
  flags: {
    platform: {
      ...RUN_FLAGS.platform,
      describe: 'Check only these, as a,b (default: every platform)',
    },
    timeout: RUN_FLAGS.timeout!,
    jobs: RUN_FLAGS.jobs!,
    ...PROJECT_FLAGS,
  },
  async run(call, terminal) {
    const { doctor } = await import('../api/doctor.ts');
    const diagnosis = await doctor({ ...call.options(), ...terminal.controls });
    terminal.print(diagnosis, formatDiagnosis);
    return diagnosis.exitCode;
  },
};

function formatDiagnosis({ platforms }: Diagnosis, paint: Paint): string {
  const width = Math.max(...platforms.map(({ name }) => name.length)) + 2;
  const lines = platforms.flatMap(({ name, isUsed, works, identity, problem, remedy }) => [
    name.padEnd(width) +
      (works
        ? `${paint('green', 'works')}  ${printable(describeIdentity(identity!))}`
        : `${paint(isUsed ? 'red' : 'dim', 'no   ')}  ${printable(problem ?? '')}`),
    ...(remedy ? [' '.repeat(width + 7) + printable(remedy)] : []),
  ]);
  const used = platforms.filter(({ isUsed }) => isUsed);
  const broken = used.filter(({ works }) => !works);
  const names = (broken.length > 0 ? broken : used).map(({ name }) => name).join(', ');
  return [
    ...lines,
    '',
    broken.length > 0
      ? `Asked for and not working: ${names}.`
      : `Every platform asked for works: ${names}.`,
  ].join('\n');
}
