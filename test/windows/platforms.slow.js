import { chmodSync, readdirSync, symlinkSync } from 'node:fs';
import which from 'which';
import { windowsCache } from '../../platforms/shared/wine/cache.ts';
import { counterProgram } from '../native/support.js';
import { checkAll } from '../platforms/contract.js';
import { openPlatform, processes, until } from '../platforms/support.js';
import { createProject } from '../support/project.js';
import { testWithWine, twoSystemScene } from './support.js';

const VERIFY = ['sanity', '--platform', 'native-win64'];

testWithWine('node-win64 keeps the contract, and says that it is under Wine', async (t) => {
  const platform = await openPlatform(t, 'node-win64');
  t.like(platform.identity, { os: 'win32', arch: 'x64', details: undefined });
  t.regex(platform.identity.runtime, /^Node 20\.[\d.]+ under Wine \d[\d.]*$/);
  t.regex(await checkAll(t, platform), /KEYBOARD_INTERRUPT/);
});

testWithWine('a C++ program gets its replay, seed and libraries, and agrees', async (t) => {
  const project = createProject(
    t,
    {
      'scenes/sim.c': counterProgram({
        top: '#include <string>',
        create: 'char input[64];',
        step: 'samesim_input(input, sizeof input); transform.y += std::string(input).size() + scene.seed;',
      }),
      'scenes/moves.jsonl': `{"format":1}\n${'"é"\n'.repeat(40)}`,
      'scenes/sim.scene.js': twoSystemScene({
        compiler: 'x86_64-w64-mingw32-g++',
        seed: 3,
        replay: 'moves.jsonl',
      }).replace('"gcc"', '"g++"'),
    },
    'samesim é ',
  );
  const { exitCode, all } = await project.run(VERIFY);
  t.is(exitCode, 0, all);
  t.regex(all, /\(under Wine\) │/);
  t.regex(all, /native-win64: native code under Wine \d[\d.]*, win32 x64/);
});

testWithWine('a result that depends on sinf diverges between Linux and Windows', async (t) => {
  const project = createProject(t, {
    'scenes/sim.c': counterProgram({
      top: '#include <math.h>',
      step: 'transform.y = sinf(transform.x * 0.37f);',
    }),
    'scenes/sim.scene.js': twoSystemScene({ steps: [2000] }),
  });
  const { exitCode, scene } = await project.json(['explain', 'sim', '--platform', 'native-win64']);
  t.deepEqual([exitCode, scene.verdict], [1, 'diverged']);
  t.like(scene.divergence.cause, { kind: 'libm', name: 'sinf' });
});

const ON_WINDOWS = (code) => `\n#ifdef _WIN32\n${code}\n#endif\n`;

for (const [title, program, scene, message] of [
  [
    'a Linux program is not run for win64',
    {},
    { compiler: 'gcc' },
    /sim\.exe is not a program for x64 Windows/,
  ],
  [
    'a crash under Wine waits for no debugger',
    { step: ON_WINDOWS('if (step == 5) *(volatile int *)0 = 1;') },
    {},
    /exited with code[^]*page fault/,
  ],
]) {
  testWithWine(title, async (t) => {
    const { exitCode, all } = await createProject(t, {
      'scenes/sim.c': counterProgram(program),
      'scenes/sim.scene.js': twoSystemScene(scene),
    }).run(VERIFY);
    t.is(exitCode, 3);
    t.regex(all, message);
  });
}

testWithWine('a time-out under Wine ends the program and its child', async (t) => {
  const mark = `hung-${process.pid}`;
  const project = createProject(t, {
    'scenes/sim.c': counterProgram({
      top: ON_WINDOWS(`#include <process.h>
        #include <windows.h>
        __attribute__((constructor)) void wait_if_child(void) { if (__argc > 2) Sleep(120000); }`),
      step: ON_WINDOWS('if (step == 5) _spawnl(_P_WAIT, argv[0], "sim", argv[1], "child", NULL);'),
    }),
    'scenes/sim.scene.js': twoSystemScene({ win64: { run: ['{out}/sim.exe', mark] } }),
  });
  const left = () => processes().filter(({ command }) => command.includes(mark));
  const running = project.run([...VERIFY, '--timeout', '8']);
  await until(() => left().length === 2);
  t.is(left().length, 2);
  t.regex((await running).all, /hangs: no progress for 8 s/);
  t.deepEqual(left(), []);
});

testWithWine('doctor tries both platforms, and says how to get them', async (t) => {
  const project = createProject(t);
  const doctor = async (env) =>
    (await project.json(['doctor', '--platform', 'node-win64,native-win64'], { env })).report;
  t.is((await doctor({})).exitCode, 0);
  const { exitCode, platforms } = await doctor({ XDG_CACHE_HOME: project.path('cache') });
  t.is(exitCode, 3);
  for (const { remedy } of platforms.slice(1)) t.is(remedy, 'Run `npx samesim install windows`.');
});

testWithWine('install windows says what it cannot get, and leaves no half of it', async (t) => {
  const project = createProject(t, { 'samesim/windows/prefix/system.reg': '', 'bin/none': '' });
  const env = { PATH: project.path('bin'), XDG_CACHE_HOME: project.root };
  const install = () => project.run(['install', 'windows'], { env });
  const cached = () => readdirSync(project.path('samesim/windows'));
  const withMicromamba = (script) => {
    project.write('bin/micromamba', `#!/bin/sh\nfolder=\${4#--prefix=}\n${script}`);
    chmodSync(project.path('bin/micromamba'), 0o755);
    return install();
  };

  const bare = await install();
  t.is(bare.exitCode, 3);
  t.regex(bare.stderr, /sudo apt-get install --no-install-recommends wine wine64 g\+\+-mingw/);

  for (const tool of ['wine', 'x86_64-w64-mingw32-g++', 'mkdir', 'ln'])
    symlinkSync(which.sync(tool), project.path(`bin/${tool}`));
  t.regex((await install()).stderr, /micromamba was not found[^]*copy a node\.exe/);

  const fetch = `mkdir "$folder"; ln -s ${windowsCache().node}/node.exe "$folder"`;
  t.regex((await withMicromamba(`${fetch}; echo no space; exit 1`)).stderr, /failed:\nno space/);
  t.deepEqual(cached(), ['prefix']);

  t.is((await withMicromamba(fetch)).exitCode, 0);
  t.deepEqual(cached(), ['node', 'prefix']);
  t.regex((await withMicromamba('exit 1')).stdout, /^Nothing is missing/);
});
