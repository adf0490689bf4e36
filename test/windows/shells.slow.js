import { execa } from 'execa';
import fc from 'fast-check';
import { quoteForWindows } from '../../harness/system/command.ts';
import { testNeeding } from '../support/needs.js';
import { cli, counterScene, createProject } from '../support/project.js';
import { startWindows } from './machine.js';
import { pwsh, testWithWine } from './support.js';

const PIECES = [..." ,;&^()[]{}'#@~!=+-.\\$%", 'OS', 'HOME'];
const WORDS = [
  ...['node,chromium', '--', '-a.b', '@a', '1e3', '007', '%OS%', '$HOME', 'a$(exit)', 'a b\\'],
  ...fc
    .sample(fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }), { seed: 1, numRuns: 200 })
    .map((pieces) => `a${pieces.join('')}`),
];
const LINE = WORDS.map(quoteForWindows).join(' ');
const ECHO = { 'echo.cjs': 'console.log(JSON.stringify(process.argv.slice(2)))' };

testWithWine('cmd.exe reads back every quoted word', async (t) => {
  const { root } = createProject(t, ECHO);
  const { run } = await startWindows(t);
  const { stdout } = await run(root, ['cmd'], `node echo.cjs ${LINE}\r\n`);
  t.deepEqual(JSON.parse(/\[.*\]/.exec(stdout)[0]), WORDS);
});

// As npm's own npx.ps1 does.
const NPX = `& '${process.execPath}' $args`;

const testWithPwsh = testNeeding('PowerShell', pwsh !== undefined);

async function paste(project, line) {
  project.write('npx.ps1', NPX);
  project.write('pasted.ps1', `./npx.ps1 ${line}`);
  const env = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  return execa(pwsh, ['-NoProfile', '-File', 'pasted.ps1'], { cwd: project.root, env });
}

testWithPwsh('PowerShell reads back every quoted word', async (t) => {
  const { stdout } = await paste(createProject(t, ECHO), `echo.cjs ${LINE}`);
  t.deepEqual(JSON.parse(stdout), WORDS);
});

testWithPwsh('a list that PowerShell took apart is still a list', async (t) => {
  const project = createProject(t, { 'scenes/a.scene.js': counterScene() });
  const { stdout } = await paste(project, `'${cli}' sanity --json --variation jit,clock`);
  const variations = JSON.parse(stdout).scenes[0].runs.map(({ variation }) => variation);
  t.deepEqual(new Set(variations), new Set(['plain', 'clock', 'jit']));
});
