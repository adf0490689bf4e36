import type { PreparedAndroidApp } from '../api/android.ts';
import { UsageError } from '../contract/errors.ts';
import { printable } from '../report/terminal/style.ts';
import { listSome, plural } from '../system/words.ts';
import { PROJECT_FLAGS, RUN_FLAGS, type Command } from './command.ts';

export const androidCommand: Command = {
  name: 'android',
  operands: 'prepare',
  summary: 'Generate the Capacitor app, with every scene or with those named next',
  flags: { timeout: RUN_FLAGS.timeout!, jobs: RUN_FLAGS.jobs!, ...PROJECT_FLAGS },
  async run(call, terminal) {
    const [action, ...scenes] = call.operands;
    if (action !== 'prepare') {
      const got =
        action === undefined ? 'needs an action' : `has no action ${JSON.stringify(action)}`;
      throw new UsageError(
        `android ${got}. Run \`samesim android prepare\`, or \`samesim verify --platform android-arm64\`.`,
      );
    }
    const { prepareAndroid } = await import('../api/android.ts');
    terminal.print(
      await prepareAndroid({ ...call.options(), ...terminal.controls, scenes }),
      formatApp,
    );
    return 0;
  },
};

function formatApp({ folder, apk, scenes, leftOut }: PreparedAndroidApp): string {
  return [
    `Prepared ${folder} with ${plural(scenes.length, 'scene')}: ${listSome(scenes.map(({ name }) => name))}. Nothing has been built or run.`,
    ...(leftOut.length > 0
      ? [`  Left out, for having no wasm32 target: ${listSome(leftOut)}`]
      : []),
    `  To build it yourself: run Gradle's assembleDebug there, and give ${apk} as "apk" in platformSettings.`,
    '  next: samesim verify --platform android-arm64',
  ]
    .map(printable)
    .join('\n');
}
