// The way to an APK. The template's real gradlew runs, and starts a stand-in for Java: Gradle itself does not run.
import { chmodSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { counterScene, createProject } from '../support/project.js';
import { OTHER, OWN, runIsolated, testWithAdb } from './rig.js';

const JAVA = fileURLToPath(new URL('stand-in/java.js', import.meta.url));

function createBuildProject(t) {
  const project = createProject(
    t,
    {
      'scenes/counter.scene.js': counterScene(),
      'sdk/licenses/android-sdk-license': '',
      'jdk/bin/java': `#!/bin/sh\nexec "${process.execPath}" "${JAVA}" "$@"\n`,
    },
    'samesim test-',
  );
  chmodSync(project.path('jdk/bin/java'), 0o755);
  project.linkPackages();
  const tools = { ANDROID_HOME: project.path('sdk'), JAVA_HOME: project.path('jdk') };
  const doctor = async (devices, env) => {
    const result = await runIsolated(project, ['doctor', '--platform', OWN.platform], devices, {
      ...tools,
      ...env,
    });
    t.is(result.exitCode, 3, result.stdout);
    return { ...result, ...result.report.platforms[1] };
  };
  return { project, tools, doctor };
}

testWithAdb(
  'without an SDK, a JDK or a device, doctor says which, and leaves no adb server and no app',
  async (t) => {
    const { project, doctor } = createBuildProject(t);
    const cases = [
      [
        { ANDROID_HOME: '', JAVA_HOME: '' },
        /^no Android SDK was found$/,
        /ANDROID_HOME.*prebuilt "apk"/,
      ],
      [
        { ANDROID_HOME: '', ANDROID_SDK_ROOT: 'scenes' },
        /no Android SDK at scenes, where ANDROID_SDK_ROOT points/,
        /accept the licences/,
      ],
      [
        { STAND_IN_JAVA: '17.0.15' },
        /Capacitor [\d.]+ needs JDK 21, and JAVA_HOME \(.*jdk\) has Java 17/,
        /Install JDK 21/,
      ],
      [{ JAVA_HOME: project.path('sdk') }, /has no Java that runs/, /Install JDK 21/],
      [{}, /^no device is connected$/, /Plug in a phone/],
    ];
    for (const [env, message, advice] of cases) {
      const { problem, remedy, isServerLeft } = await doctor([], env);
      t.regex(problem, message);
      t.regex(remedy, advice);
      t.false(isServerLeft, problem);
      t.false(project.exists('.samesim'), problem);
    }
  },
);

testWithAdb(
  'both platforms share one build, and a later build that fails or makes nothing does not fall back on it',
  async (t) => {
    const { project, tools, doctor } = createBuildProject(t);
    const args = ['verify', '--no-baseline', '--platform', `${OWN.platform},${OTHER.platform}`];
    const { scene, seen } = await runIsolated(
      project,
      args,
      [{}, { abi: OTHER.abi, hasNoActivity: true }],
      { ...tools, ANDROID_SDK_ROOT: '/elsewhere' },
    );
    t.deepEqual(JSON.parse(project.read('jdk/builds.jsonl')), {
      args: ['assembleDebug', '--no-daemon', '--console=plain'],
      ANDROID_HOME: tools.ANDROID_HOME,
    });
    t.deepEqual(
      seen.map(({ log }) => log.filter((line) => line.includes('install')).length),
      [1, 1],
    );
    t.like(scene.runs.at(-1), { platform: OWN.platform, trail: scene.runs[0].trail });

    const cases = [
      ['no APK', /build failed: it made no app\/build/, /gradlew assembleDebug/],
      ['Unsupported class file major version 69', /Java 21 is too new/, /JAVA_HOME/],
      [
        'Could not resolve androidx.core',
        /build failed: Could not resolve androidx.core$/,
        /The log is in .*gradle\.log/,
      ],
    ];
    for (const [outcome, message, advice] of cases) {
      const { problem, remedy } = await doctor([{}], { STAND_IN_GRADLE: outcome });
      t.regex(problem, message);
      t.regex(remedy, advice);
    }
    t.regex(project.read('reports/android/gradle.log'), /Run with --stacktrace/);
  },
);

testWithAdb(
  'explain builds the app again for an experiment, and takes turns on the stand-in',
  async (t) => {
    const { project, tools } = createBuildProject(t);
    project.write(
      'scenes/counter.scene.js',
      counterScene({ steps: '[3]', step: 'x += Math.sin(n);' }),
    );
    const pageScript = '{ const { sin } = Math; Math.sin = (angle) => sin(angle) + 1e-9; }';
    const { scene, forwards, seen } = await runIsolated(
      project,
      ['explain', 'counter', '--platform', OWN.platform],
      [{ pageScript }],
      tools,
    );
    t.like(scene.divergence, { step: 1, cause: { kind: 'math', name: 'Math.sin', proven: true } });
    t.true(project.read('jdk/builds.jsonl').trim().split('\n').length > 1);
    t.false(seen[0].isAppRunning);
    t.is(forwards, '');
  },
);
