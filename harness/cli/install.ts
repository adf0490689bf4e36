import { PlatformError, UsageError } from '../contract/errors.ts';
import { printable } from '../report/terminal/style.ts';
import { loadKind } from '../session/platforms.ts';
import { PROJECT_FLAGS, type Command } from './command.ts';

export const installCommand: Command = {
  name: 'install',
  operands: 'arm64',
  summary: 'Download what node-arm64 and chromium-arm64 need into your cache folder',
  flags: { json: PROJECT_FLAGS.json! },
  async run({ operands }, terminal) {
    const asked = operands.join(' ');
    if (asked !== 'arm64')
      throw new UsageError(
        `install takes arm64, and got ${JSON.stringify(asked)}. \`samesim doctor\` says how to get the rest.`,
      );
    // Both emulated platforms need the same files.
    const platform = (await loadKind('node-arm64'))('node-arm64', {}, '.');
    try {
      const installed =
        (await platform.install?.(
          (doing) => console.error(printable(doing)),
          terminal.controls.signal,
        )) ?? [];
      terminal.print(
        { format: 1, installed },
        () =>
          `${installed.length > 0 ? 'Installed.' : 'Nothing is missing.'}\nnext: npx samesim doctor --platform node-arm64,chromium-arm64`,
      );
      return 0;
    } catch (error) {
      if (!(error instanceof PlatformError)) throw error;
      terminal.printError(
        `${error.message}\n${error.remedy ?? ''}`.trim().split('\n').map(printable).join('\n'),
        3,
      );
      return 3;
    }
  },
};
