import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { cli } from '../support/project.js';

/** The SDK's own client, connected to `samesim mcp` in a project. Whatever corrupts the stream fails the test. */
export async function connect(t, project, { flags = [], entry = cli, cwd = project.root } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [entry, 'mcp', ...flags],
    cwd,
    stderr: 'ignore',
  });
  const client = new Client({ name: 'test', version: '1' });
  client.onerror = (error) => {
    // A cancelled call may still have progress on its way.
    if (!/unknown token/.test(error.message)) t.fail(error.message);
  };
  await client.connect(transport);
  t.teardown(() => client.close());
  // The client checks each result against the output schemas that it has listed.
  const { tools } = await client.listTools();
  return {
    client,
    pid: transport.pid,
    tools,
    /** Gives the structured result, or the SDK's own refusal as `error`. */
    async call(name, input = {}, options = {}) {
      const result = await client.callTool({ name, arguments: input }, undefined, {
        timeout: 600_000,
        ...options,
      });
      const { structuredContent = { error: result.content[0].text }, isError = false } = result;
      return { ...structuredContent, isError };
    },
  };
}
