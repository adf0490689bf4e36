// What surrounds the probe in the app's page: Capacitor's real native-bridge.js, and the activity.
import { counterScene } from '../support/project.js';
import { OWN, preparedProjects, runIsolated, serialOf, testWithAdb } from './rig.js';
import { MID_RUN } from './stand-in/webview.js';

const newProject = preparedProjects({
  'scenes/uses.scene.js': counterScene({
    create: `if (globalThis.document) {
      await new Promise((resolve) => document.addEventListener('deviceready', resolve));
      Capacitor.toNative('Haptics', 'vibrate');
      const seen = [Capacitor.getPlatform(), androidBridge.posted.map(({ pluginId }) => pluginId), document.characterSet];
      if (seen.join() !== 'android,Haptics,UTF-8') throw new Error(seen.join());
    }`,
  }),
  'scenes/branches.scene.js': counterScene({
    step: 'if (n === 25 && globalThis.Capacitor?.isNativePlatform()) x += 1;',
  }),
  // The bridge's own handler sees the error first, and cannot make JSON of this one.
  'scenes/throws.scene.js': counterScene({
    step: `if (n === 25 && globalThis.document) return new Promise(() => setTimeout(() => {
      const error = new Error('boom');
      error.self = error;
      throw error;
    }));`,
  }),
  // Only the capture's run is struck, after the first of its two pictures.
  'scenes/cue.scene.js': counterScene({
    create: 'let hasDrawn = false;',
    step: `if (n === 20 && hasDrawn) return fetch('${MID_RUN}');`,
    hooks: `render({ canvas }) { hasDrawn = Boolean(canvas); canvas?.getContext('2d').fillRect(0, 0, x, x); },`,
  }),
});

/** Each platform names a stand-in of its own. */
async function projectOn(t, platforms) {
  const project = await newProject(t);
  const settings = platforms.map((name, index) => [
    name,
    { kind: OWN.platform, apk: 'prebuilt.apk', serial: serialOf(index) },
  ]);
  project.write('samesim.config.json', {
    platforms,
    platformSettings: Object.fromEntries(settings),
  });
  return project;
}

testWithAdb("Capacitor's bridge and the probe share a page, however it is put there", async (t) => {
  const project = await projectOn(t, ['early', 'in-html']);
  const devices = [{}, { hasNoEarlyScripts: true }];
  const { report } = await runIsolated(
    project,
    ['verify', 'branches', 'throws', 'uses', '--no-baseline'],
    devices,
  );
  const [branches, throws, uses] = report.scenes;
  t.is(uses.verdict, 'agreed', JSON.stringify(uses.findings));
  t.like(branches, { verdict: 'diverged', divergence: { step: 25 } });
  t.is(branches.agreement.at(-1).label, 'early ×2, in-html ×2');
  for (const { failure } of throws.runs.slice(-2)) {
    t.like(failure, { kind: 'crash', step: 25 });
    t.regex(failure.message, /boom/);
  }
});

testWithAdb(
  'a run that a recreated activity cuts short is made again, and that is said',
  async (t) => {
    const project = await projectOn(t, ['mid-run', 'at-start']);
    const { exitCode, scene, seen, forwards, stdout } = await runIsolated(
      project,
      ['verify', 'cue', '--no-baseline', '--variation', 'capture'],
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
