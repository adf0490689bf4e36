import { counterScene } from '../support/project.js';
import { OWN, preparedProjects, runIsolated, serialOf, testWithAdb } from './rig.js';
import { MID_RUN } from './stand-in/webview.js';

const newProject = preparedProjects({
  // Only the capture's run is struck, after the first of its two pictures.
  'scenes/cue.scene.js': counterScene({
    create: 'let hasDrawn = false;',
    step: `if (n === 20 && hasDrawn) return fetch('${MID_RUN}');`,
    hooks: `render({ canvas }) { hasDrawn = Boolean(canvas); canvas?.getContext('2d').fillRect(0, 0, x, x); },`,
  }),
});

testWithAdb(
  'a run that a recreated activity cuts short is made again, and that is said',
  async (t) => {
    const project = await newProject(t);
    const platforms = ['mid-run', 'at-start'];
    project.write('samesim.config.json', {
      platforms,
      platformSettings: Object.fromEntries(
        platforms.map((name, index) => [
          name,
          { kind: OWN.platform, apk: 'prebuilt.apk', serial: serialOf(index) },
        ]),
      ),
    });
    const { exitCode, scene, seen, forwards, stdout } = await runIsolated(
      project,
      ['verify', '--no-baseline', '--variation', 'capture'],
      [
        { midRun: 'recreated activity' },
        { midRun: 'recreated activity', cue: 'samesim-contents.json' },
      ],
    );
    t.is(exitCode, 0, stdout);
    const { captures, notices } = scene.runs.find(({ variation }) => variation === 'capture');
    t.deepEqual(
      captures.map(({ step }) => step),
      [10, 40],
    );
    t.deepEqual(notices, [
      `the app's activity was recreated on ${serialOf(0)}, so a run was made again from its start`,
    ]);
    t.deepEqual(
      seen.map(({ log }) => log.filter((line) => line.startsWith('am start')).length),
      [2, 2],
    );
    t.false(seen.some(({ isAppRunning }) => isAppRunning));
    t.is(forwards, '');
  },
);
