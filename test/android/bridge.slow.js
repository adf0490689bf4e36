// Every stand-in's page has Capacitor's real native-bridge.js. These scenes look at it.
import { counterScene } from '../support/project.js';
import { OWN, preparedProjects, runIsolated, serialOf, testWithAdb } from './rig.js';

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
});

testWithAdb("Capacitor's bridge and the probe share a page, however it is put there", async (t) => {
  const project = await newProject(t);
  const platforms = ['early', 'in-html'];
  project.write('samesim.config.json', {
    platforms,
    platformSettings: Object.fromEntries(
      platforms.map((name, index) => [
        name,
        { kind: OWN.platform, apk: 'prebuilt.apk', serial: serialOf(index) },
      ]),
    ),
  });
  const devices = [{}, { hasNoEarlyScripts: true }];
  const { report } = await runIsolated(project, ['verify', '--no-baseline'], devices);
  const [branches, throws, uses] = report.scenes;
  t.is(uses.verdict, 'agreed', JSON.stringify(uses.findings));
  t.like(branches, { verdict: 'diverged', divergence: { step: 25 } });
  t.is(branches.agreement.at(-1).label, 'early ×2, in-html ×2');
  for (const { failure } of throws.runs.slice(-2)) {
    t.like(failure, { kind: 'crash', step: 25 });
    t.regex(failure.message, /boom/);
  }
});
