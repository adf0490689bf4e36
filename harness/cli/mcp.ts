import { defineCommand } from './command.ts';
import { PROJECT_FLAGS, switchFlag } from './flags.ts';

export const mcpCommand = defineCommand({
  name: 'mcp',
  summary: 'Serve the commands to an editor or an agent, over the Model Context Protocol',
  flags: {
    'allow-rebaseline': switchFlag(
      'Also offer rebaseline, with which an agent can bury a difference',
    ),
    config: PROJECT_FLAGS.config,
  },
  async run({ flags, options: { config, signal } }) {
    const { serve } = await import('../mcp/server.ts');
    await serve({ config, signal, allowRebaseline: flags['allow-rebaseline'] });
    return 0;
  },
});
