import { chmodSync, readdirSync } from 'node:fs';
import test from 'ava';
import { createProject } from '../support/project.js';

/** Stands in for mmdebstrap, which would download Debian. TROUBLE strikes when the root looks whole. */
const MMDEBSTRAP = `#!/bin/sh
for target; do :; done
mkdir -p "$target/usr/bin" "$target/usr/lib/chromium"
touch "$target/usr/bin/qemu-aarch64" "$target/usr/bin/qemu-arm" "$target/usr/bin/node" "$target/usr/lib/chromium/chromium-headless-shell"
case "$*" in *--arch=arm64*) eval "$TROUBLE" ;; esac
`;

const testEmulating =
  process.platform === 'linux' && process.arch !== 'arm64' ? test.serial : test.skip;

testEmulating('install arm64 leaves a whole root or none, and mends a damaged one', async (t) => {
  const project = createProject(t, { 'bin/mmdebstrap': MMDEBSTRAP });
  chmodSync(project.path('bin/mmdebstrap'), 0o755);
  const env = { PATH: `${project.path('bin')}:${process.env.PATH}`, XDG_CACHE_HOME: project.root };
  const install = (TROUBLE = '') => project.run(['install', 'arm64'], { env: { ...env, TROUBLE } });
  const cached = () =>
    readdirSync(project.path('samesim')).map((name) => name.replace(/^partial-.*/, 'partial'));

  t.is((await install('kill -9 $PPID')).signal, 'SIGKILL');
  t.deepEqual(cached(), ['partial', 'qemu-aarch64']);

  const failed = await install('echo no space; exit 1');
  t.is(failed.exitCode, 3);
  t.regex(failed.stderr, /did not unpack Node and Chromium for arm64:\nno space\n/);
  t.deepEqual(cached(), ['qemu-aarch64']);

  t.is((await install()).exitCode, 0);
  t.deepEqual(cached(), ['arm64-root', 'qemu-aarch64']);
  t.regex((await install('exit 1')).stdout, /^Nothing is missing/);

  project.remove('samesim/arm64-root/usr/bin/node');
  await install();
  t.true(project.exists('samesim/arm64-root/usr/bin/node'));
});

testEmulating(
  "install arm asks for armhf's Node alone, and keeps it apart from arm64",
  async (t) => {
    const project = createProject(t, { 'bin/mmdebstrap': `${MMDEBSTRAP}echo "$*" >> calls\n` });
    chmodSync(project.path('bin/mmdebstrap'), 0o755);
    const env = {
      PATH: `${project.path('bin')}:${process.env.PATH}`,
      XDG_CACHE_HOME: project.root,
    };
    const { stdout } = await project.run(['install', 'arm'], { env });
    t.regex(stdout, /^Installed\.\nnext: .*doctor --platform node-arm$/);
    t.regex(project.read('calls'), /--arch=armhf --include=nodejs bookworm/);
    t.deepEqual(readdirSync(project.path('samesim')), ['arm-root', 'qemu-arm']);
  },
);

test.serial('install names what it takes', async (t) => {
  const { exitCode, stderr } = await createProject(t).run(['install', 'firefox']);
  t.is(exitCode, 2);
  t.regex(stderr, /install takes .*arm64.*, and got "firefox"/);
});
