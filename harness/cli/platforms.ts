// The commands that check a platform or get one ready.
import type { PreparedAndroidApp } from '../api/android.ts';
import type { Diagnosis } from '../api/doctor.ts';
import { PlatformError, UsageError } from '../contract/errors.ts';
import { formatCommand } from '../judge/commands.ts';
import { printable, type Paint } from '../report/terminal/style.ts';
import { describeIdentity } from '../report/words.ts';
import { loadBuiltInPlatforms } from '../session/platforms.ts';
import { unique } from '../system/lists.ts';
import { listSome, plural } from '../system/words.ts';
import { defineCommand } from './command.ts';
import { listFlag, PROJECT_FLAGS, SESSION_FLAGS } from './flags.ts';
import { printableLines } from './terminal.ts';

export const doctorCommand = defineCommand({
  name: 'doctor',
  summary: 'Say which platforms work here, and how to get the others',
  flags: {
    platform: listFlag('Check only these, as a,b (default: every platform)'),
    ...SESSION_FLAGS,
  },
  async run({ options }, terminal) {
    const { doctor } = await import('../api/doctor.ts');
    const diagnosis = await doctor(options);
    terminal.print(diagnosis, formatDiagnosis);
    return diagnosis.exitCode;
  },
});

export const androidCommand = defineCommand({
  name: 'android',
  operands: 'prepare',
  summary: 'Generate the Capacitor app, with every scene or with those named next',
  flags: SESSION_FLAGS,
  async run({ operands: [action, ...scenes], options }, terminal) {
    if (action !== 'prepare') {
      const got =
        action === undefined ? 'needs an action' : `has no action ${JSON.stringify(action)}`;
      throw new UsageError(
        `android ${got}. Run \`samesim android prepare\`, or \`samesim verify --platform android-arm64\`.`,
      );
    }
    const { prepareAndroid } = await import('../api/android.ts');
    terminal.print(await prepareAndroid({ ...options, scenes }), formatApp);
    return 0;
  },
});

export const installCommand = defineCommand({
  name: 'install',
  operands: 'NAME',
  summary: 'Download what an emulated platform needs into your cache folder, as doctor advises',
  flags: { json: PROJECT_FLAGS.json },
  async run({ operands, options: { signal } }, terminal) {
    const asked = operands.join(' ');
    const platforms = await loadBuiltInPlatforms();
    const served = platforms.filter(({ installer }) => installer?.name === asked);
    const installer = served[0]?.installer;
    if (!installer) {
      const names = unique(platforms.flatMap(({ installer }) => installer?.name ?? [])).sort();
      throw new UsageError(
        `install takes ${names.join(' or ')}, and got ${JSON.stringify(asked)}. \`samesim doctor\` says how to get the rest.`,
      );
    }
    const say = (doing: string): void => console.error(printable(doing));
    try {
      const installed = await installer.install(say, signal);
      const outcome = installed.length > 0 ? 'Installed.' : 'Nothing is missing.';
      const next = `next: ${formatCommand('doctor', [], { platform: served.map(({ name }) => name).join(',') }, {})}`;
      terminal.print({ format: 1, installed }, () => `${outcome}\n${next}`);
      return 0;
    } catch (error) {
      if (!(error instanceof PlatformError)) throw error;
      terminal.printError(printableLines(`${error.message}\n${error.remedy ?? ''}`.trim()), 3);
      return 3;
    }
  },
});

function formatDiagnosis({ platforms }: Diagnosis, paint: Paint): string {
  const width = Math.max(...platforms.map(({ name }) => name.length)) + 2;
  const lines = platforms.flatMap(({ name, isUsed, works, identity, problem, remedy }) => [
    name.padEnd(width) +
      (works && identity
        ? `${paint('green', 'works')}  ${printable(describeIdentity(identity))}`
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

function formatApp({ folder, apk, scenes, leftOut }: PreparedAndroidApp): string {
  return [
    `Prepared ${folder} with ${plural(scenes.length, 'scene')}: ${listSome(scenes.map(({ name }) => name))}. Nothing has been built or run.`,
    ...(leftOut.length > 0
      ? [`  Left out, for having no emscripten or wasm32 target: ${listSome(leftOut)}`]
      : []),
    `  To build it yourself: run Gradle's assembleDebug there, and give ${apk} as "apk" in platformSettings.`,
    '  next: samesim verify --platform android-arm64',
  ]
    .map(printable)
    .join('\n');
}
