// Reads a page of the manual as the things that it tells its reader to do.
//
//   sh             Commands, one to a line. Each must exit with 0.
//   console        Commands after `$ `, each with its standard output. `...` stands for any lines.
//                  With `console exit=N`, the last command must exit with N.
//   diff           An edit of a file.
//   anything else  A whole file.
//
// The paragraph before a file or an edit ends with "`its/path`:". No block is ever passed over.
import MarkdownIt from 'markdown-it';

/** Each action has the `line` of its block. */
export function readActions(markdown) {
  const tokens = new MarkdownIt().parse(markdown, {});
  return tokens.flatMap((token, index) => {
    if (token.type !== 'fence' && token.type !== 'code_block') return [];
    const line = token.map[0] + 1;
    const actions = readBlock(token, tokens[index - 2]?.content ?? '');
    if (actions.length === 0)
      throw new Error(`line ${line}: this block is no file, edit or command`);
    return actions.map((action) => ({ ...action, line }));
  });
}

function readBlock({ info, content }, paragraph) {
  const lines = content.split('\n').slice(0, -1);
  if (info === 'sh') return lines.map((command) => ({ kind: 'run', command, exitCode: 0 }));

  const session = /^console(?: exit=(\d+))?$/.exec(info);
  if (session) return readSession(content, Number(session[1] ?? 0));

  const file = /`([^`]+)`:$/.exec(paragraph)?.[1];
  if (!file) return [];
  if (info !== 'diff') return [{ kind: 'write', file, text: content }];
  const without = (mark) =>
    lines
      .filter((line) => !line.startsWith(mark))
      .map((line) => `${line.slice(1)}\n`)
      .join('');
  return [{ kind: 'edit', file, before: without('+'), after: without('-') }];
}

function readSession(content, lastExitCode) {
  const [beforeFirstPrompt, ...entries] = content.split(/^\$ /m);
  if (beforeFirstPrompt) return [];
  return entries.map((entry, index) => {
    const [command, ...output] = entry.trimEnd().split('\n');
    const exitCode = index === entries.length - 1 ? lastExitCode : 0;
    return { kind: 'run', command, exitCode, output: output.join('\n') };
  });
}
