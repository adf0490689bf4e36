import { execa } from 'execa';
import { readActions } from './page.js';

/** What differs from one good run to the next. It is blanked in both the page and the output. */
const VARYING = [
  /\b\d+(\.\d+)? s\b/g,
  /\b(Node|Chromium|Chrome|Firefox) \d[\w.]*/g,
  /\b(linux|darwin|win32) (x64|arm64)\b/g,
];

const ENVIRONMENT = {
  FORCE_COLOR: undefined,
  GITHUB_STEP_SUMMARY: undefined,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  // npx must not fetch a package that the page forgot to install.
  npm_config_yes: 'false',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
};

/** Does in `project` all that a page says, and throws where the page is wrong. Gives the commands that it ran. */
export async function followPage(markdown, project) {
  const actions = readActions(markdown);
  for (const action of actions) {
    if (action.kind === 'write') project.write(action.file, action.text);
    else if (action.kind === 'edit') edit(action, project);
    else await run(action, project);
  }
  return actions.flatMap(({ command }) => command ?? []);
}

function edit({ line, file, before, after }, project) {
  const pieces = project.read(file).split(before);
  if (pieces.length !== 2)
    throw new Error(`line ${line}: the edit fits ${pieces.length - 1} places in ${file}`);
  project.write(file, pieces.join(after));
}

async function run({ line, command, exitCode, output }, project) {
  const result = await execa('bash', ['-c', command], {
    cwd: project.root,
    env: ENVIRONMENT,
    stdin: 'ignore',
    reject: false,
    all: true,
  });
  const fail = (fault) => {
    throw new Error(`line ${line}: \`${command}\` ${fault}. It printed:\n${result.all}`);
  };
  if (result.exitCode !== exitCode) fail(`exited with ${result.exitCode} and not ${exitCode}`);
  if (output !== undefined && !isShownBy(output, result.stdout)) fail('has other output');
}

function isShownBy(shown, real) {
  const pattern = steadyLines(shown)
    .map((line) => (line === '...' ? '(.*\\n)*?' : `${escapeRegExp(line)}\\n`))
    .join('');
  return new RegExp(`^${pattern}$`).test(`${steadyLines(real).join('\n')}\n`);
}

function steadyLines(text) {
  const steady = VARYING.reduce((rest, pattern) => rest.replace(pattern, '~'), text);
  return steady.split('\n').map((line) => line.trimEnd());
}

function escapeRegExp(text) {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
