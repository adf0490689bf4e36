import { setTimeout as delay } from 'node:timers/promises';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createProject, tempFolder } from '../support/project.js';
import {
  counterProgram,
  createNativeProject,
  nativeScene,
  notRunOn,
  testWithEveryTarget,
  testWithGcc,
} from './support.js';

const FAULTS = {
  crash: [
    'fputs("last words\\n", stderr); abort();',
    /at step 5, the program (was killed by SIGABRT|trapped: .*unreachable)/,
  ],
  early: ['return 0;', /at step 5, the program exited with code 0 before reporting it/],
  jump: ['step++;', /at step 5, the program jumped to step 6/],
  repeat: ['step--;', /at step 5, the program repeated step 4/],
  nan: ['transform.y = strtof("nan", NULL);', /at step 5, entity 7, field y is NaN/],
  late: ['code = 9;', /at step 40, the program exited with code 9/],
};

testWithEveryTarget(
  'a crash, an early exit, a wrong step and a NaN are unverified, natively and in wasm32',
  async (t) => {
    const names = Object.keys(FAULTS);
    const program = counterProgram({
      // Where the desktop fails nothing else runs, so each scene is at fault on one target.
      create: 'int code = 0; const int is_guilty = atoi(argv[2]) == sizeof(size_t);',
      step: names
        .map(
          (name) =>
            `if (is_guilty && step == 5 && strcmp(argv[1], "${name}") == 0) { ${FAULTS[name][0]} }`,
        )
        .join('\n'),
      end: 'return code;',
    });
    const cases = [
      ...names.map((name) => [name, '8']),
      ...['crash', 'repeat', 'late'].map((name) => [name, '4']),
    ];
    const project = createProject(t, {
      'scenes/sim.c': program,
      ...Object.fromEntries(
        cases.map((args) => [
          `scenes/${args.join('-')}.scene.js`,
          nativeScene({ targets: ['native', 'wasm32'], args }),
        ]),
      ),
    });
    const { exitCode, report } = await project.json([
      'verify',
      '--no-baseline',
      '--platform',
      'node',
    ]);
    t.is(exitCode, 3);
    t.is(report.scenes.length, cases.length);
    for (const { name, verdict, runs } of report.scenes) {
      const [fault, width] = name.split('-');
      const { platform, failure } = runs.find((run) => run.failure);
      t.deepEqual([verdict, platform], ['unverified', width === '8' ? 'native' : 'node']);
      t.regex(failure.message, FAULTS[fault][1]);
      if (fault === 'crash') t.is(failure.output, 'last words');
    }
  },
);

testWithGcc('a program that hangs is ended, with the process that it started', async (t) => {
  const file = join(tempFolder(t), 'pids');
  const project = createNativeProject(t, {
    top: '#include <unistd.h>',
    // The alarm ends whatever samesim leaves behind, long after the test has seen it.
    create: `int child = fork(); alarm(120);
      if (child > 0) {
        FILE *pids = fopen(${JSON.stringify(file)}, "a");
        fprintf(pids, "%d %d ", getpid(), child);
        fclose(pids);
      }
      for (;;) pause();`,
  });
  const { exitCode, scene } = await project.json(['sanity', '--timeout', '2']);
  t.is(exitCode, 3);
  t.is(scene.runs[0].failure.kind, 'hang');
  const pids = readFileSync(file, 'utf8').trim().split(' ');
  t.true(pids.length >= 2);
  await waitUntil(`the end of ${pids.join(', ')}`, () => !pids.some(isRunning));
});

testWithGcc(
  'Ctrl-C in a build leaves no process and no file, and the next command builds again',
  async (t) => {
    const build = [
      'sh',
      '-c',
      'gcc -I"$1" sim.c -o "$0/sim"; test -e ../pid || { sleep 600 & echo $! > ../pid.new; mv ../pid.new ../pid; wait; }',
      '{out}',
      '{include}',
    ];
    const project = createNativeProject(t, {}, { build });
    const temp = tempFolder(t);
    const running = project.run(['sanity'], { env: { TMPDIR: temp } });
    await waitUntil('the build', () => project.exists('pid'), 120_000);
    const pid = project.read('pid').trim();
    t.true(isRunning(pid));
    running.kill('SIGINT');
    t.not((await running).exitCode, 0);
    await waitUntil(`the end of ${pid}`, () => !isRunning(pid));
    t.deepEqual(
      [readdirSync(temp), readdirSync(project.path('.samesim/native'))],
      [[], ['.gitignore']],
    );
    t.is((await project.run(['sanity'])).exitCode, 0);
  },
);

testWithGcc(
  'a missing compiler or variable, a compile error and a build that writes nothing each say so',
  async (t) => {
    const project = createProject(t, {
      'scenes/sim.c': counterProgram({ step: 'undeclared++;' }),
      'scenes/compiler.scene.js': nativeScene({ build: ['aarch64-linux-gnu-nothing', 'sim.c'] }),
      'scenes/error.scene.js': nativeScene(),
      'scenes/nothing.scene.js': nativeScene({ build: ['true'] }),
      'scenes/variable.scene.js': nativeScene({ build: ['{env:SAMESIM_NO_SUCH_NDK}/cc'] }),
    });
    const {
      exitCode,
      report: { scenes },
    } = await project.json(['sanity']);
    t.is(exitCode, 3);
    t.deepEqual(
      scenes.map(({ verdict, runs }) => [verdict, runs.length]),
      Array(4).fill(['unverified', 0]),
    );
    const [compiler, error, nothing, variable] = scenes.map((scene) => notRunOn(scene, 'native'));
    t.regex(
      `${compiler.reason}. ${compiler.remedy}`,
      /needs aarch64-linux-gnu-nothing, which was not found.*apt-get install g\+\+-aarch64-linux-gnu/,
    );
    t.regex(error.reason, /gcc exited with code 1: sim.c:8:\d+: error: .undeclared./);
    t.regex(project.read(/reports\S+log/.exec(error.remedy)[0]), /^gcc -I.*undeclared/s);
    t.regex(nothing.reason, /did not write \{out\}\/sim/);
    t.regex(variable.reason, /SAMESIM_NO_SUCH_NDK is not set/);
  },
);

async function waitUntil(what, isTrue, timeoutMs = 20_000) {
  const deadline = Date.now() + timeoutMs;
  while (!isTrue()) {
    if (Date.now() > deadline) throw new Error(`Waited ${timeoutMs} ms in vain for ${what}.`);
    await delay(20);
  }
}

function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    // A zombie has ended, though a container's first process may never collect it.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch (error) {
    if (error.code === 'ESRCH' || error.code === 'ENOENT') return false;
    throw error;
  }
}
