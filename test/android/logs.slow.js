import { readdirSync } from 'node:fs';
import { counterScene } from '../support/project.js';
import { OWN, preparedProjects, runIsolated, testWithAdb } from './rig.js';

const newProject = preparedProjects({ 'scenes/counter.scene.js': counterScene() });

testWithAdb(
  "verify removes earlier logs and nothing else, and doctor keeps verify's",
  async (t) => {
    const project = await newProject(t);
    project.write('samesim.config.json', {
      platformSettings: { [OWN.platform]: { apk: 'prebuilt.apk' } },
    });
    const earlier = [
      'android/gradle.log',
      'android/logcat-R58M-7.txt',
      'builds/sim.android-arm%3Afast.log',
    ];
    const usersOwn = ['android/notes.txt', 'builds/release.log'];
    for (const file of [...earlier, ...usersOwn]) project.write(`reports/${file}`, '');
    const others = () =>
      ['android', 'builds']
        .flatMap((name) =>
          readdirSync(project.path(`reports/${name}`)).map((file) => `${name}/${file}`),
        )
        .filter((file) => !usersOwn.includes(file));

    const failing = [{ hasNoActivity: true }];
    const { scene } = await runIsolated(
      project,
      ['verify', '--no-baseline', '--platform', OWN.platform],
      failing,
    );
    t.deepEqual(others(), [/reports\/(\S+)\.$/.exec(scene.notRun[0].remedy)[1]]);

    await runIsolated(project, ['doctor', '--platform', OWN.platform], failing);
    t.is(others().length, 2);

    await project.run(['verify', '--no-baseline', '--platform', 'node']);
    t.deepEqual(others(), []);
    t.true(usersOwn.every((file) => project.exists(`reports/${file}`)));
  },
);
