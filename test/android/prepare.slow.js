import { readdirSync } from 'node:fs';
import test from 'ava';
import { counterScene, createProject } from '../support/project.js';

const APP = '.samesim/android-app/android';
const ASSETS = `${APP}/app/src/main/assets`;

function capacitorOf(versions, script = '') {
  return {
    ...Object.fromEntries(
      Object.entries(versions).map(([name, version]) => [
        `node_modules/@capacitor/${name}/package.json`,
        { version },
      ]),
    ),
    'node_modules/@capacitor/cli/bin/capacitor': script,
  };
}

test.serial(
  'prepare makes the app with the real Capacitor and no SDK, and a second time syncs it',
  async (t) => {
    const project = createProject(t, {
      'scenes/a.scene.js': counterScene(),
      'scenes/b.scene.js': counterScene({ steps: '[5]' }),
      'home/.keep': '',
    });
    project.linkPackages();
    const env = { ANDROID_HOME: '', HOME: project.path('home') };
    const { exitCode, report } = await project.json(['android', 'prepare'], { env });
    t.is(exitCode, 0);
    t.like(report, {
      folder: APP,
      apk: `${APP}/app/build/outputs/apk/debug/app-debug.apk`,
      scenes: [{ name: 'a' }, { name: 'b' }],
    });
    t.like(project.readJson(`${ASSETS}/capacitor.config.json`), {
      appId: 'dev.samesim.harness',
      android: { webContentsDebuggingEnabled: true },
    });
    t.regex(
      project.read(`${APP}/app/src/main/java/dev/samesim/harness/MainActivity.java`),
      /FLAG_KEEP_SCREEN_ON/,
    );
    t.deepEqual(readdirSync(project.path('home')), ['.keep']);
    const held = () =>
      report.scenes.map(({ bundleHash }) =>
        project.exists(`${ASSETS}/public/bundles/${bundleHash}/scene.mjs`),
      );
    t.deepEqual(held(), [true, true]);

    project.write(`${APP}/app/build/kept.txt`, '');
    const again = await project.run(['android', 'prepare', 'b'], { env });
    t.regex(
      again.stdout,
      /^Prepared \.samesim\/android-app\/android with 1 scene: b\. Nothing has been built or run\./,
    );
    t.deepEqual(held(), [false, true]);
    t.true(project.exists(`${APP}/app/build/kept.txt`));
  },
);

test.serial(
  "prepare uses the project's own Capacitor, and says what is wrong with it",
  async (t) => {
    const cases = [
      [
        capacitorOf({ core: '9.1.0' }),
        /does not have @capacitor\/android, @capacitor\/cli\. Run `npm install .* @capacitor\/android@9 /,
      ],
      [
        capacitorOf({ android: '7.6.10', cli: '9.1.0', core: '9.1.0' }),
        /must have one major version.*android 7\.6\.10/,
      ],
      [
        capacitorOf(
          { android: '9.1.0', cli: '9.1.0', core: '9.1.0' },
          'console.log("[fatal]\\x1b[39m It needs Node 24."); process.exit(1);',
        ),
        /`cap add android` failed: \[fatal\] It needs Node 24\. Check/,
      ],
    ];
    for (const [files, message] of cases) {
      const { exitCode, stderr } = await createProject(t, {
        'scenes/a.scene.js': counterScene(),
        ...files,
      }).run(['android', 'prepare']);
      t.is(exitCode, 2);
      t.regex(stderr, message);
    }
  },
);

test.serial('a wrong action or setting is a usage error', async (t) => {
  const project = createProject(t, {
    'samesim.config.json': { platformSettings: { 'android-arm64': { serail: 'R58M' } } },
  });
  for (const [args, message] of [
    [['android', 'build'], /no action "build"/],
    [['doctor', '--platform', 'android-arm64'], /android-arm64.*serail/],
  ]) {
    const { exitCode, stderr } = await project.run(args);
    t.is(exitCode, 2);
    t.regex(stderr, message);
  }
});
