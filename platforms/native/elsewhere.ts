import type { ProgramOptions } from '../../harness/contract/definition.ts';
import { quoteForShell } from '../../harness/system/command.ts';

/**
 * What a POSIX shell on another machine must read to run `program` in a folder of its own. The end of
 * the shell's input stops the program: that reaches through ssh, as a signal does not.
 */
export function scriptToRun(
  program: Buffer,
  { args, env, input }: ProgramOptions & { input: string | Uint8Array },
): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const words = [...variables, './program', ...args].map(quoteForShell).join(' ');
  // The braces make the shell read all of it before anything else reads its input.
  return `{
folder=$(mktemp -d "\${TMPDIR:-/tmp}/samesim-XXXXXX") && cd "$folder" || exit
trap 'cd / && rm -rf "$folder"' EXIT
trap '' PIPE
${unpack('program', program)}
${unpack('input', Buffer.from(input))}
chmod +x program
exec 3<&0
env -i PATH="$PATH" HOME="$HOME" TMPDIR="$folder" ${words} <input 3<&- &
running=$!
{ read -r line <&3; kill -9 $running; } >/dev/null 2>&1 &
watching=$!
wait $running
code=$?
kill $watching 2>/dev/null
exit $code
}
`;
}

function unpack(name: string, bytes: Buffer): string {
  return `base64 -d >${name} <<'END.' || exit\n${bytes.toString('base64')}\nEND.`;
}
