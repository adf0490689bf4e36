import type { InitOptions } from '../api/init.ts';
import { printable } from '../report/terminal/style.ts';
import { defineCommand } from './command.ts';
import { PROJECT_FLAGS, RUN_FLAGS, textFlag } from './flags.ts';

export const initCommand = defineCommand({
  name: 'init',
  summary: 'Start a project: a config file and an example scene',
  flags: {
    platform: RUN_FLAGS.platform,
    ci: textFlag('github: also write workflows for each push and each night'),
    ...PROJECT_FLAGS,
  },
  async run({ flags: { config, platform: platforms, ci } }, terminal) {
    const { init } = await import('../api/init.ts');
    terminal.print(
      await init({ config, platforms, ci: ci as InitOptions['ci'] }),
      ({ written, kept, builder }) =>
        [
          ...written.map((file) => printable(`wrote ${file}`)),
          ...kept.map((file) => printable(`kept  ${file}`)),
          ...(builder ? ['', "Scenes are built with this project's Vite and its config."] : []),
          '',
          'next: npx samesim rebaseline --reason "first baseline"',
          'then: npx samesim verify',
        ].join('\n'),
    );
    return 0;
  },
});
