import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium } from '../../platforms/chromium/find.ts';
import { counterScene, createProject, tempFolder } from '../support/project.js';
import { testWith } from './support.js';

for (const browser of ['chromium', 'firefox']) {
  testWith(browser, 'linux')(
    `${browser} starts under a TMPDIR of 200 characters, and leaves nothing in it`,
    async (t) => {
      const temporary = join(tempFolder(t), 'long name é').padEnd(200, 'x');
      mkdirSync(temporary);
      const project = createProject(t, { 'scenes/a.scene.js': counterScene() });
      const { exitCode, all } = await project.run(
        ['rebaseline', '--reason', 'first', '--platform', browser],
        { env: { TMPDIR: temporary } },
      );
      t.is(exitCode, 0, all);
      t.deepEqual(readdirSync(temporary), []);
      t.deepEqual(
        readdirSync(project.root).filter((name) => name.includes('chromium')),
        [],
      );
    },
  );

  testWith('linux')(`what ${browser} says when it does not start is shown`, async (t) => {
    const { problem } = await startFake(t, browser, [
      'error while loading shared libraries: libnss3.so',
    ]);
    t.regex(problem, /did not start: .*error while loading shared libraries: libnss3\.so$/);
  });

  testWith(browser)(`a flood of printing in ${browser} ends as it does on Node`, async (t) => {
    const print = "console.log('x'.repeat(1 << 20));";
    const project = createProject(t, {
      'scenes/endless.scene.js': counterScene({
        step: `if (globalThis.document) for (;;) ${print}`,
      }),
      'scenes/finite.scene.js': counterScene({
        step: `if (globalThis.document && n === 40) for (let i = 0; i < 257; i++) ${print}`,
      }),
    });
    for (const failure of await failuresOn(t, project, browser)) {
      t.regex(failure.message, /^the scene printed more than the limit of 256 MiB/);
      t.regex(failure.remedy, /logging off/);
      t.regex(failure.output, /^x+/);
    }
  });
}

testWith('linux')(
  "Chromium's sandbox error comes with its remedy, and without its stack",
  async (t) => {
    const { problem, remedy } = await startFake(t, 'chromium', [
      '[7:7:0101/000000.1:ERROR:bus.cc:1] Failed to connect to the bus',
      '[7:7:0101/000000.2:FATAL:zygote_host_impl_linux.cc:128] No usable sandbox! If you are running on Ubuntu 23.10+',
      ...Array.from({ length: 20 }, (_, index) => `#${index} 0x55d0 <unknown>`),
    ]);
    t.regex(problem, /did not start: No usable sandbox! If you are running on Ubuntu 23\.10\+$/);
    t.regex(remedy, /apparmor_restrict_unprivileged_userns=0/);
  },
);

testWith(
  'chromium',
  'firefox',
  'jsc',
)('a scene that changes how JSON is written runs everywhere', async (t) => {
  const project = createProject(t, {
    'scenes/array.scene.js': counterScene({
      top: "Array.prototype.toJSON = function () { return '[' + this + ']'; };",
    }),
    'scenes/object.scene.js': counterScene({
      top: "Object.prototype.toJSON = () => { throw new Error('no JSON'); }; JSON.stringify = () => 'replaced';",
      hooks: 'readings: () => ({ x })',
    }),
  });
  const { exitCode, all } = await project.run([
    'rebaseline',
    '--reason',
    'first',
    '--platform',
    'chromium,firefox,jsc',
  ]);
  t.is(exitCode, 0, all);
});

for (const browser of ['chromium', 'firefox']) {
  testWith(browser)(`real input reaches such a scene in ${browser}`, async (t) => {
    const project = createProject(t, {
      'scenes/a.scene.js': counterScene({
        top: "Array.prototype.toJSON = () => 'list'; let keys = 0; globalThis.addEventListener?.('keydown', () => keys++);",
        step: 'x += keys;',
      }),
    });
    const { scene } = await project.json(['verify', '--platform', browser, '--variation', 'noise']);
    const [plain, noisy] = ['plain', 'noise'].map((name) =>
      scene.runs.find((run) => run.platform === browser && run.variation === name),
    );
    t.is(noisy.failure, undefined);
    t.not(noisy.trail, plain.trail);
  });
}

const LEAK = 'for (const kept = [];;) kept.push(new Array(1e5).fill(n + 0.5));';
const OUT_OF_MEMORY = /out of memory \(look for/;

testWith('linux')("Node's heap limit is named", async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({ step: `if (process.env.IS_WRAPPED) ${LEAK}` }),
  });
  withWrapper(project, 'node', `'${process.execPath}' --max-old-space-size=32`);
  const [{ kind, message }] = await failuresOn(t, project, 'wrapped');
  t.is(kind, 'crash');
  t.regex(message, /^the process ran out of memory \(look for/);
});

testWith('linux')(
  'SIGKILL is named as a likely lack of memory, and another signal is not',
  async (t) => {
    const project = createProject(t, {
      'scenes/a.scene.js': counterScene({ step: "process.kill(process.pid, 'SIGKILL');" }),
      'scenes/b.scene.js': counterScene({ step: "process.kill(process.pid, 'SIGSEGV');" }),
    });
    const [killed, faulted] = await failuresOn(t, project, 'node');
    t.regex(
      killed.message,
      /killed by SIGKILL, most likely because it ran out of memory \(look for/,
    );
    t.notRegex(faulted.message, /memory/);
  },
);

testWith('chromium', 'linux')('a page that dies for lack of memory is named', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({ step: `if (globalThis.document) ${LEAK}` }),
  });
  withWrapper(
    project,
    'chromium',
    `'${findChromium(undefined, '.')}' --js-flags=--max-old-space-size=32`,
  );
  const [{ kind, message }] = await failuresOn(t, project, 'wrapped', { SAMESIM_CHROMIUM: '' });
  t.is(kind, 'crash');
  t.regex(message, OUT_OF_MEMORY);
});

testWith('jsc')('an allocation that the engine refuses is named', async (t) => {
  const inJsc = createProject(t, {
    'scenes/a.scene.js': counterScene({ step: "if (!globalThis.process) 'xx'.repeat(2 ** 31);" }),
  });
  t.regex((await failuresOn(t, inJsc, 'jsc'))[0].message, OUT_OF_MEMORY);
  const inNode = createProject(t, {
    'scenes/a.scene.js': counterScene({ step: 'new ArrayBuffer(2 ** 50);' }),
  });
  t.regex((await failuresOn(t, inNode, 'node'))[0].message, OUT_OF_MEMORY);
});

testWith('linux')("a native program's bad_alloc is named", async (t) => {
  const script = `#!/bin/sh\necho "terminate called after throwing an instance of 'std::bad_alloc'" >&2\nkill -ABRT $$\n`;
  const target = { build: [['install', 'game.sh', '{out}/game']], run: ['{out}/game'] };
  const scene = {
    steps: [1],
    layout: 'f64',
    native: { sources: ['game.sh'], targets: { native: target } },
  };
  const project = createProject(t, {
    'scenes/game.sh': script,
    'scenes/a.scene.js': `export default ${JSON.stringify(scene)};`,
  });
  t.regex(
    (await failuresOn(t, project, 'native'))[0].message,
    /the program ran out of memory \(look for/,
  );
});

/** What doctor says of a browser that prints these lines and exits. */
async function startFake(t, browser, lines) {
  const project = createProject(t, {
    fake: `#!/bin/sh\ncat >&2 <<'END'\n${lines.join('\n')}\nEND\nexit 1\n`,
  });
  chmodSync(project.path('fake'), 0o755);
  const env = { [`SAMESIM_${browser.toUpperCase()}`]: project.path('fake') };
  const { exitCode, report } = await project.json(['doctor', '--platform', browser], { env });
  t.is(exitCode, 3);
  return report.platforms.find(({ name }) => name === browser);
}

/** Adds the platform `wrapped`, which runs `command`. */
function withWrapper(project, kind, command) {
  project.write('wrapper', `#!/bin/sh\nIS_WRAPPED=1 exec ${command} "$@"\n`);
  chmodSync(project.path('wrapper'), 0o755);
  project.write('samesim.config.json', {
    platformSettings: { wrapped: { kind, path: './wrapper' } },
  });
}

/** Each scene's failure on the platform. */
async function failuresOn(t, project, platform, env = {}) {
  const { report, all } = await project.json(
    ['verify', '--platform', platform, '--timeout', '20'],
    { env },
  );
  for (const { verdict } of report.scenes) t.is(verdict, 'unverified', all);
  return report.scenes.map(({ runs }) => runs.find((run) => run.platform === platform).failure);
}
