import { readdirSync } from 'node:fs';
import { counterScene, createProject, tempFolder } from '../support/project.js';
import { descendants, processes, standInForSsh, testWith, until } from './support.js';

const SIGNS_OF_A_RUN = [/--type=renderer/, /-contentproc .* tab $/, /host-jsc/, /--import=data:/];

for (const signal of ['SIGINT', 'SIGKILL']) {
  testWith(
    'chromium',
    'firefox',
    'jsc',
    'linux',
  )(`${signal} leaves no browser and no hung scene behind`, async (t) => {
    const [home, temporary] = [tempFolder(t), tempFolder(t)];
    const project = createProject(t, {
      'samesim.config.json': {
        platformSettings: { far: { kind: 'node', prefix: standInForSsh(home) } },
      },
      'scenes/a.scene.js': counterScene({
        step: 'if (!globalThis.process || globalThis.samesimJob) for (;;);',
      }),
    });
    const words = [
      'verify',
      '--platform',
      'chromium,firefox,jsc,far',
      '--jobs',
      '8',
      '--timeout',
      '240',
    ];
    const command = project.run(words, { env: { TMPDIR: temporary } });
    let started = [];
    const isUnderWay = () => {
      started = descendants(command.pid);
      return (
        readdirSync(home).length > 0 &&
        SIGNS_OF_A_RUN.every((sign) => started.some((each) => sign.test(each.command)))
      );
    };
    await until(isUnderWay);
    t.true(isUnderWay());

    command.kill(signal);
    const { exitCode } = await command;
    const ownGroup = processes().find(({ pid }) => pid === process.pid).group;
    const left = () =>
      processes().filter(({ pid, group }) =>
        started.some((each) => each.pid === pid || (each.group === group && group !== ownGroup)),
      );
    await until(() => left().length === 0);
    t.deepEqual(left(), []);
    t.deepEqual(readdirSync(home), []);
    if (signal === 'SIGINT') t.deepEqual([exitCode, readdirSync(temporary)], [130, []]);
  });
}
