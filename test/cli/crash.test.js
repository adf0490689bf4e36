import { readdirSync } from 'node:fs';
import test from 'ava';
import { counterScene, createProject, tempFolder } from '../support/project.js';

for (const [name, fault] of Object.entries({
  'an error event that nothing listens to': "new (require('node:events'))().emit('error', error)",
  'an unhandled rejection': 'Promise.reject(error)',
})) {
  test(`${name} is exit 3, and is cleaned up after`, async (t) => {
    const temp = tempFolder(t);
    const sign = JSON.stringify(`${temp}/running`);
    const project = createProject(t, {
      'scenes/a.scene.js': counterScene({
        top: "import { writeFileSync } from 'node:fs';",
        step: `writeFileSync(${sign}, ''); for (;;);`,
      }),
      'fault.cjs': `const error = new Error('planted');
        const timer = setInterval(() => {
          if (!require('node:fs').existsSync(${sign})) return;
          clearInterval(timer);
          ${fault};
        }, 10);`,
    });
    const { exitCode, report, stderr } = await project.json(['sanity'], {
      env: { NODE_OPTIONS: '--require ./fault.cjs', TMPDIR: temp, TEMP: temp },
    });
    t.deepEqual([exitCode, report.exitCode], [3, 3]);
    t.regex(stderr, /^samesim: a fault in samesim itself.*\nError: planted/);
    t.notRegex(stderr, /interrupted/);
    t.deepEqual(
      readdirSync(temp).filter((file) => file.startsWith('samesim-')),
      [],
    );
  });
}
