import { chmodSync, readdirSync } from 'node:fs';
import { findChromium } from '../../platforms/chromium/find.ts';
import { findFirefox } from '../../platforms/firefox/find.ts';
import { createProject } from '../support/project.js';
import { testWith } from './support.js';

for (const [browser, find, program] of [
  ['firefox', findFirefox, 'wrapper'],
  ['chromium', findChromium, 'snap/bin/chromium'],
]) {
  testWith(browser, 'linux')(
    `a snap's ${browser} gets a profile that it can see, which then goes`,
    async (t) => {
      const project = createSnap(t, browser, `exec '${find(undefined, '.')}' "$@"`);
      const { exitCode, all } = await project.doctor(program);
      t.is(exitCode, 0, all);
      t.deepEqual(readdirSync(project.common), []);
    },
  );
}

testWith('linux')('a snap that does not start leaves no profile', async (t) => {
  const project = createSnap(t, 'firefox', 'exit 1');
  t.regex((await project.doctor('wrapper')).stdout, /did not start: /);
  t.deepEqual(readdirSync(project.common), []);
});

/** Stands in for a snap, which sees only a folder of its own, and for Ubuntu's script that starts it. */
function createSnap(t, name, start) {
  const project = createProject(t);
  const common = project.path(`home/snap/${name}/common`);
  const scripts = {
    [`snap/bin/${name}`]: `case "$*" in *${common}/*) ;; *) echo Your profile cannot be loaded >&2; exit 1 ;; esac\n${start}`,
    wrapper: `exec ${project.path(`snap/bin/${name}`)} "$@"`,
  };
  for (const [file, script] of Object.entries(scripts)) {
    project.write(file, `#!/bin/sh\n${script}\n`);
    chmodSync(project.path(file), 0o755);
  }
  const doctor = (program) =>
    project.run(['doctor', '--platform', name], {
      env: { HOME: project.path('home'), [`SAMESIM_${name.toUpperCase()}`]: project.path(program) },
    });
  return { common, doctor };
}
