import test from 'ava';
import { asksForJson, parseCommandLine } from '../../harness/cli/parse.ts';
import { counterScene, createProject } from '../support/project.js';

const pile = { 'scenes/pile.scene.js': counterScene() };
const withScene = (source) => ({ 'scenes/pile.scene.js': source });

const CASES = [
  ['no command', pile, [], /Name a command/],
  ['an unknown command', pile, ['verfy'], /"verfy". Did you mean "verify"/],
  [
    'an unknown flag',
    pile,
    ['verify', '--platfrom', 'node'],
    /--platfrom. Did you mean "--platform"/,
  ],
  ...['--constructor', '--no-toString', '--__proto__=x', '--_', '--$0'].map((flag) => [
    `${flag}, which yargs would misread,`,
    pile,
    ['list', flag],
    /list has no flag --(constructor|toString|__proto__|_|\$0)\./,
  ]),
  ['a flag with no value', pile, ['verify', '--platform'], /platform/],
  [
    'a value for a flag that takes none',
    pile,
    ['verify', '--baseline=1'],
    /--baseline=1 has a value/,
  ],
  ['an empty list', pile, ['verify', '--platform', ''], /--platform is empty/],
  [
    'an empty list after a full one',
    pile,
    ['verify', '--platform=node', '--platform=,'],
    /is empty/,
  ],
  ['a flag given twice', pile, ['sanity', '--jobs=1', '--jobs=2'], /--jobs is given 2 times/],
  ['--no- before a list', pile, ['verify', '--no-variation'], /--variation has no form with --no-/],
  ['an unknown scene', pile, ['verify', 'pyle'], /"pyle". Did you mean "pile"/],
  ['a scene called help that is not there', pile, ['verify', 'help'], /Unknown scene "help"/],
  [
    'an unknown platform',
    pile,
    ['verify', '--platform', 'chromum'],
    /"chromum". Did you mean "chromium"/,
  ],
  ['an unknown variation', pile, ['verify', '--variation', 'nose'], /"nose". Did you mean "noise"/],
  ['one repeat', pile, ['sanity', '--repeat', '1'], /repeat is 1: expected 2 or more/],
  ['a timeout that is no number', pile, ['sanity', '--timeout', 'soon'], /--timeout is "soon"/],
  ['a missing config file', pile, ['verify', '--config', 'gone.json'], /gone\.json does not exist/],
  ['no scenes', {}, ['verify'], /no NAME\.scene\.ts .* samesim init/],
  [
    'two scenes of one name',
    { ...pile, 'scenes/old/Pile.scene.ts': counterScene() },
    ['list'],
    /scenes\/old\/Pile\.scene\.ts and scenes\/pile\.scene\.js/,
  ],
  [
    'a syntax error',
    withScene('export default {\n  steps: [1,\n};'),
    ['sanity'],
    /scenes\/pile\.scene\.js:3:1/,
  ],
  [
    'a missing package',
    withScene(counterScene({ top: "import 'no-such-engine';" })),
    ['sanity'],
    /"no-such-engine". Install the package/,
  ],
  [
    'a missing export',
    withScene('export const scene = {};'),
    ['sanity'],
    /scenes\/pile\.scene\.js: there is no default export/,
  ],
  [
    'a misspelt hook',
    withScene(counterScene({ hooks: 'rendr() {},' })),
    ['sanity'],
    /scenes\/pile\.scene\.js: .*"rendr"/,
  ],
  [
    'a missing replay',
    withScene(counterScene({ keys: "replay: './duel.jsonl'," })),
    ['sanity'],
    /scenes\/duel\.jsonl does not exist/,
  ],
  [
    'a damaged baseline',
    { ...pile, 'baselines/pile.json': '{ "format": 1, "sta' },
    ['verify'],
    /baselines\/pile\.json is cut short/,
  ],
  [
    'a damaged baseline under rebaseline',
    { ...pile, 'baselines/pile.json': '{"format":2}' },
    ['rebaseline', '--reason', 'x'],
    /format 2.*Upgrade/,
  ],
];

// These run in this process, since a command's start costs far more than its refusal.
for (const [title, files, args, message] of CASES) {
  test.serial(`${title} is refused in one line that names it`, async (t) => {
    const project = createProject(t, files);
    const home = process.cwd();
    process.chdir(project.root);
    t.teardown(() => process.chdir(home));
    const terminal = { controls: {}, print: () => t.fail('a result was printed') };
    const error = await t.throwsAsync(parseCommandLine(args, terminal), {
      name: 'UsageError',
      message,
    });
    t.notRegex(error.message, /\n/);
    t.is(error.report, undefined);
    for (const [file, text] of Object.entries(files)) t.is(project.read(file), text);
  });
}

test.serial('a refusal is exit 2, with its line on standard error', async (t) => {
  const { exitCode, stdout, stderr } = await createProject(t, pile).run(['verify', 'pyle']);
  t.like({ exitCode, stdout }, { exitCode: 2, stdout: '' });
  t.regex(stderr, /^samesim: Unknown scene "pyle"[^\n]+$/);
});

test.serial('with --json, a wrong call still prints one JSON document', async (t) => {
  const { exitCode, report } = await createProject(t, pile).json(['verify', 'nope']);
  t.like({ exitCode, ...report }, { exitCode: 2, format: 1, scenes: [] });
  t.regex(report.error, /Unknown scene/);
});

test.serial('scenes may have names that look like numbers, flags or calls for help', async (t) => {
  const names = ['007', 'help', '--json'];
  const project = createProject(
    t,
    Object.fromEntries(
      [...names, 'other'].map((name) => [`scenes/${name}.scene.js`, counterScene()]),
    ),
  );
  t.deepEqual(
    (await project.json(['list', '007', 'help', '--', '--json'])).report.scenes.map(
      ({ name }) => name,
    ),
    names,
  );
});

test('--json counts with the value true, and not as the name of a scene', (t) => {
  t.true(asksForJson(['list', '--json=true']));
  t.false(asksForJson(['list', '--', '--json']));
});

test.serial('help lists the commands, and a command its flags', async (t) => {
  const project = createProject(t);
  t.regex((await project.run(['--help'])).stdout, /^ {2}merge REPORT\.\.\. +Judge/m);
  const { exitCode, stdout } = await project.run(['verify', '--jobs', 'many', '-h']);
  t.is(exitCode, 0);
  t.regex(stdout, /--shard +Run one share/);
});
