// Real ARM code under QEMU. It is Linux's, and no evidence about a phone.
import { execa } from 'execa';
import { ARM, ARM64, POINTER_BITS } from '../../platforms/shared/android/abi.ts';
import { NAN_BITS } from '../../platforms/shared/process/cpu.ts';
import { findEmulated, findQemu } from '../../platforms/shared/qemu/find.ts';
import { ROOT_NODE } from '../../platforms/shared/qemu/guests.ts';
import { isGuestInstalled } from '../../platforms/shared/qemu/install.ts';
import { testWith } from '../platforms/support.js';
import { createProject } from '../support/project.js';
import { runIsolated, testWithAdb } from './rig.js';

testWith('arm', 'arm64')(
  "V8 for each ARM ABI gives the answers that the app's page must give",
  async (t) => {
    for (const { arch, pointerBits, nanBits } of [ARM, ARM64]) {
      const { command, file } = await findEmulated(arch, ROOT_NODE);
      const answers = `[${POINTER_BITS}, (${NAN_BITS} >>> 0).toString(16)].join()`;
      const { stdout } = await execa`${command} ${file} -p ${answers}`;
      t.is(stdout, `${pointerBits},${nanBits}`);
    }
  },
);

// Without the NDK there is no C library for Android, so it makes its two system calls itself.
const SOURCE = `#ifdef __arm__
static void call(int number, int first, const char *second, int third) {
  register int r7 __asm__("r7") = number, r0 __asm__("r0") = first, r2 __asm__("r2") = third;
  register const char *r1 __asm__("r1") = second;
  __asm__ volatile("svc 0" : "+r"(r0) : "r"(r7), "r"(r1), "r"(r2) : "memory");
}
#define MAIN void _start(void)
#define FINISH(text, length) call(4, 1, text, length), call(1, 0, 0, 0)
#else
#include <unistd.h>
#define MAIN int main(void)
#define FINISH(text, length) return write(1, text, length) < 0
#endif
static char line[] = "step=1 hash=?\\n";
MAIN {
  line[12] = '0' + sizeof(TYPE);
  FINISH(line, sizeof line - 1);
}`;
const FOR_ARM = [
  'clang',
  '--target=armv7a-linux-androideabi26',
  '-marm',
  '-nostdlib',
  '-static',
  '-fuse-ld=lld',
];

function sceneOfSize(type) {
  const target = (compiler) => ({
    build: [...compiler, `-DTYPE=${type}`, 'sim.c', '-o', '{out}/sim'],
    run: ['{out}/sim'],
  });
  const native = {
    sources: ['sim.c'],
    stamps: 'step=(?<step>\\d+) hash=(?<digest>\\w+)',
    targets: { native: target(['cc']), 'android-arm': target(FOR_ARM) },
  };
  return `export default ${JSON.stringify({ steps: [1], native })};`;
}

(isGuestInstalled('arm') ? testWithAdb : testWith('arm'))(
  'an android-arm build runs on a 64-bit stand-in, whatever its WebView, and a long shows',
  async (t) => {
    const project = createProject(t, {
      'scenes/sim.c': SOURCE,
      'scenes/int.scene.js': sceneOfSize('int'),
      'scenes/long.scene.js': sceneOfSize('long'),
    });
    const properties = { 'ro.product.cpu.abilist': 'arm64-v8a,armeabi-v7a' };
    const { report, stdout } = await runIsolated(
      project,
      ['verify', '--no-baseline', '--platform', 'android-arm'],
      [{ abi: 'arm64-v8a', properties, emulator: (await findQemu('arm')).command }],
    );
    t.deepEqual(
      report.scenes.map(({ verdict }) => verdict),
      ['agreed', 'diverged'],
      stdout,
    );
    t.like(report.scenes[0].runs.at(-1).identity, { arch: 'arm', runtime: 'native code' });
  },
);
