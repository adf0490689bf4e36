import { once } from 'node:events';
import { basename, dirname, resolve } from 'node:path';
import { Writable } from 'node:stream';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/mini';
import { UsageError } from '../contract/errors.ts';
import type { Report } from '../report/report.ts';
import { messageOf } from '../system/errors.ts';
import { version } from '../system/installation.ts';
import { compactReport } from './compact.ts';
import { refuseOutsidePaths } from './paths.ts';
import { reportProgress } from './progress.ts';
import { McpServer, StdioServerTransport } from './sdk.ts';
import { SharedSession } from './shared-session.ts';
import type { Answer, Call, Tool } from './tool.ts';
import { CHECK_TOOLS, rebaselineTool } from './tools/checks.ts';
import { DOCS_TOOLS } from './tools/docs.ts';
import { PROJECT_TOOLS } from './tools/project.ts';
import { SEARCH_TOOLS } from './tools/searches.ts';
import { WARDEN_TOOLS } from './tools/warden.ts';

export interface ServerOptions {
  config?: string;
  allowRebaseline?: boolean;
  /** Ends the server, as the end of standard input does. */
  signal: AbortSignal;
}

const INSTRUCTIONS = `samesim proves that a simulation is bit-identical on every platform.
After an edit, call sanity, then verify. On a difference call explain, which names the line, and mend the code there.
Take a new baseline only for a change that the user meant, whatever a result suggests.
A check has passed only if "ok" is true. Exit code 3 means that it was not made. Paths are from the project's root.`;

const OUTPUT = z.looseObject({
  ok: z.boolean(),
  exitCode: z.int().check(z.describe('0 passed, 1 failed, 2 a wrong call, 3 not checked')),
});

/** Serves the tools on standard input and output, until the client leaves. */
export async function serve({ config, allowRebaseline, signal }: ServerOptions): Promise<void> {
  const place = config
    ? { cwd: dirname(resolve(config)), config: basename(config) }
    : { cwd: process.cwd() };
  const server = new McpServer({ name: 'samesim', version }, { instructions: INSTRUCTIONS });
  const session = new SharedSession();
  const tools = [...CHECK_TOOLS, ...SEARCH_TOOLS, ...PROJECT_TOOLS, ...WARDEN_TOOLS, ...DOCS_TOOLS];
  for (const tool of allowRebaseline ? [...tools, rebaselineTool] : tools)
    register(server, tool, session, place);

  await server.connect(new StdioServerTransport(process.stdin, takeStandardOutput()));
  await once(process.stdin, 'end', { signal }).catch(() => undefined);
  // This cancels the calls that are under way.
  await server.close();
  await session.close();
}

function register(
  server: McpServer,
  tool: Tool,
  session: SharedSession,
  place: Pick<Call, 'cwd' | 'config'>,
): void {
  const declaration = {
    description: tool.description,
    // A misspelt key must not shrink the check.
    inputSchema: z.strictObject(tool.input),
    outputSchema: OUTPUT,
    annotations: { readOnlyHint: tool.isReadOnly },
  };
  server.registerTool(tool.name, declaration, async (input, request) => {
    const progressToken = request._meta?.progressToken;
    const { onProgress, stop } = reportProgress((progress, message) => {
      if (progressToken === undefined) return;
      const params = { progressToken, progress, message };
      request.sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
    });
    try {
      refuseOutsidePaths(place.cwd, input);
      const call = { ...place, signal: request.signal, onProgress };
      return toResult(await session.lend(call, (lent) => tool.run(input, lent)));
    } catch (error) {
      return { ...toResult(describeError(error)), isError: true };
    } finally {
      stop();
    }
  });
}

function describeError(error: unknown): Answer & { error: string } {
  if (!(error instanceof UsageError)) return { exitCode: 3, error: messageOf(error) };
  const checked = error.report ? compactReport(error.report as Report) : {};
  return { ...checked, exitCode: 2, error: error.message };
}

function toResult({ exitCode = 0, ...answer }: Answer): CallToolResult {
  const structuredContent = { ok: exitCode === 0, exitCode, ...answer };
  return {
    structuredContent,
    content: [{ type: 'text', text: JSON.stringify(structuredContent) }],
  };
}

/** Whatever else prints in this process, such as the project's ESLint config, goes to standard error. */
function takeStandardOutput(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  return new Writable({ write: (chunk: Buffer, _, done) => write(chunk, () => done()) });
}
