// No MSVC is to be had on Linux. These scripts only print what it prints.
import test from 'ava';
import { checkFlagsWereTaken, flagsFor } from '../../harness/build/command/foreign-flags.ts';
import { createNativeProject, testWithGcc } from '../native/support.js';

const GCC = ['gcc', '-I{include}', 'sim.c', '-o', '{out}/sim'];

test("GCC's flags are not handed to MSVC, which would pass over them", (t) => {
  for (const tool of ['cl', 'C:\\VC\\bin\\CL.exe', 'clang-cl']) {
    t.throws(() => flagsFor([[tool, '{flags}']], ['-g', '-O0']), { message: /rebuilt with -O0/ });
    t.deepEqual(flagsFor([[tool, '{flags}']], ['-g']), []);
  }
  const warning = "cl : Command line warning D9002 : ignoring unknown option '-O0'";
  t.throws(() => checkFlagsWereTaken(['-O0'], warning), { message: /since MSVC takes no flags/ });
  t.notThrows(() => checkFlagsWereTaken([], warning));
});

testWithGcc('an experiment whose flags MSVC passed over is not tested', async (t) => {
  const compile = (define) => [
    ['sh', '-c', '[ $# = 0 ] || echo "cl : warning D9002 : ignoring $1"', 'cl', '{flags}'],
    [...GCC, define],
  ];
  const target = (define) => ({ build: compile(define), run: ['{out}/sim'] });
  const native = {
    sources: ['sim.c'],
    targets: { native: target('-DDRIFT=0'), 'native:other': target('-DDRIFT=1') },
  };
  const project = createNativeProject(
    t,
    { step: 'transform.y += DRIFT;' },
    {},
    { 'scenes/sim.scene.js': `export default ${JSON.stringify({ steps: [10], native })}` },
  );
  const { scene } = await project.json(['explain', 'sim', '--platform', 'native']);
  const { notTested, ruledOut } = scene.divergence.cause;
  t.regex(notTested.join('\n'), /not rebuilt with -ffp-contract=off, since MSVC takes no flags/);
  t.notRegex(ruledOut.join('\n'), /fused|contract/i);
});

testWithGcc("one MSVC's objects are not kept for another", async (t) => {
  const build = [GCC, ['sh', '-c', 'echo {work} >> ../folders']];
  const project = createNativeProject(t, {}, { build });
  for (const VSCMD_ARG_TGT_ARCH of ['x64', 'x86', 'x64'])
    await project.run(['sanity'], { env: { VSCMD_ARG_TGT_ARCH } });
  const [first, other, again] = project.read('folders').split('\n');
  t.not(first, other);
  t.is(first, again);
});
