import { OWN, runIsolated, testWithAdb } from '../android/rig.js';
import { packApk } from '../android/stand-in/apk.js';
import {
  createScenes,
  hasEmscripten,
  outcomesOf,
  PRELOAD,
  sceneWith,
  testWithEmscripten,
  THREADS,
} from './support.js';

(hasEmscripten ? testWithAdb : testWithEmscripten)(
  "Android's app runs a build on a stand-in, and refuses one with pthreads",
  async (t) => {
    const project = createScenes(t, {
      loop: sceneWith(['-DLOOP=60', ...PRELOAD]),
      threads: sceneWith([...THREADS, '-sPTHREAD_POOL_SIZE=1']),
    });
    project.linkPackages();
    const { report: prepared } = await project.json(['android', 'prepare']);
    packApk(project.path(prepared.folder));
    project.write('samesim.config.json', {
      platforms: [OWN.platform],
      platformSettings: { [OWN.platform]: { apk: prepared.apk } },
    });
    const { report } = await runIsolated(project, ['verify', '--no-baseline'], [{}]);
    const { loop, threads } = outcomesOf(report);
    t.is(loop, 'agreed');
    t.regex(threads, /is built with pthreads, and this platform has no SharedArrayBuffer/);
  },
);
