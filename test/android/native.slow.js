// The programs are built for this machine's Linux, not with the NDK, and the stand-in starts them itself.
import { execaSync } from 'execa';
import { testNeeding } from '../support/needs.js';
import { counterScene, createProject } from '../support/project.js';
import { OTHER, OWN, runIsolated, serialOf, testWithAdb } from './rig.js';
import { packApk } from './stand-in/apk.js';

const SOURCE = `#include "samesim.h"
int main(int count, char **words) {
  samesim_scene scene;
  char input[64];
  samesim_start(&scene);
  float x = (float)scene.seed + (float)(count + strlen(words[1])) + EXTRA;
  for (uint64_t step = 0; step <= scene.last_step; step++) {
    if (step > 0) x += (float)strlen(samesim_input(input, sizeof input));
    if (step == 2 && strcmp(words[1], "crash midway") == 0) abort();
    samesim_transform transform = { x, 0, 0, 0, 0, 0, 1 };
    samesim_add(&scene, 0, &transform);
    samesim_end_step(&scene, step);
  }
  return 0;
}`;

const WASI = ['clang', '--target=wasm32-wasi'];
const compiles = ([file, ...flags]) =>
  execaSync(file, [...flags, '-x', 'c', '-', '-o', '/dev/null'], {
    input: '#include <stdio.h>\nint main(void) {}',
    reject: false,
  }).exitCode === 0;
const testWithCompilers =
  compiles(['cc']) && compiles(WASI)
    ? testWithAdb
    : testNeeding('cc, or clang with a WASI library,', false);

function target(compiler = ['cc'], argument = "it's $HOME *", extra = '0') {
  return {
    build: [...compiler, `-DEXTRA=${extra}`, '-I{include}', 'sim.c', '-o', '{out}/sim'],
    run: ['{out}/sim', argument],
  };
}

function nativeScene(targets) {
  const native = { sources: ['sim.c'], targets: { native: target(), ...targets } };
  return `export default ${JSON.stringify({ steps: [3], seed: 9, replay: './input.jsonl', native })};`;
}

function createNativeProject(t, files) {
  return createProject(t, {
    'scenes/sim.c': SOURCE,
    'scenes/input.jsonl': '{"format":1}\n{"a":1}\n{"a":22}\n{"a":333}\n',
    ...files,
  });
}

testWithCompilers(
  'an executable runs on a stand-in with its seed, arguments and replay and no SDK, and each fault is told apart',
  async (t) => {
    const faulty = {
      pulled: { midRun: 'pulled cable' },
      full: { pushFailure: 'No space left on device' },
      translates: { abi: OTHER.abi },
    };
    const platformSettings = Object.fromEntries(
      ['sound', ...Object.keys(faulty)].map((name, index) => [
        name,
        { kind: name === 'translates' ? OTHER.platform : OWN.platform, serial: serialOf(index) },
      ]),
    );
    const project = createNativeProject(t, {
      'scenes/sim.scene.js': nativeScene({ [OWN.platform]: target(), [OTHER.platform]: target() }),
      'samesim.config.json': { platforms: Object.keys(platformSettings), platformSettings },
    });
    const { scene, seen } = await runIsolated(
      project,
      ['verify', '--no-baseline'],
      [{ timeZone: 'Asia/Tokyo' }, ...Object.values(faulty)],
    );
    const runs = Object.fromEntries(scene.runs.map((run) => [run.platform, run]));
    t.is(scene.verdict, 'unverified');
    t.truthy(runs.native.trail);
    t.like(runs.sound, {
      trail: runs.native.trail,
      identity: {
        runtime: 'native code',
        details: { model: 'stand-in', 'time zone': 'Asia/Tokyo' },
      },
    });
    t.like(runs.pulled.failure, { kind: 'platform', message: `${serialOf(1)} was disconnected` });
    t.regex(runs.full.failure.message, /was not pushed.*No space left/);
    t.is(
      runs.translates.failure.message,
      `the ${OTHER.platform} build of sim is not an ${OTHER.abi} executable`,
    );
    t.deepEqual(seen[0].files, []);
    t.false(project.exists('.samesim/android-app'));
  },
);

testWithCompilers(
  'executables, wasm32 builds and JavaScript share a stand-in, and a stale wasm32 build does not pass',
  async (t) => {
    const project = createNativeProject(t, {
      'scenes/script.scene.js': counterScene(),
      'scenes/wasm.scene.js': nativeScene({ wasm32: target(WASI) }),
      'scenes/stale.scene.js': nativeScene({ wasm32: target(WASI, undefined, '{env:EXTRA}') }),
      'scenes/differs.scene.js': nativeScene({ [OWN.platform]: target(undefined, 'other') }),
      'scenes/crashes.scene.js': nativeScene({ [OWN.platform]: target(undefined, 'crash midway') }),
    });
    project.linkPackages();
    const { report: prepared } = await project.json(['android', 'prepare'], {
      env: { EXTRA: '1' },
    });
    t.deepEqual(prepared.leftOut, ['crashes', 'differs']);
    packApk(project.path(prepared.folder));
    project.write('samesim.config.json', {
      platforms: [OWN.platform],
      platformSettings: { [OWN.platform]: { apk: prepared.apk } },
    });

    const { report } = await runIsolated(project, ['verify', '--no-baseline'], [{}], {
      EXTRA: '0',
    });
    const verdicts = Object.fromEntries(report.scenes.map(({ name, verdict }) => [name, verdict]));
    t.deepEqual(verdicts, {
      script: 'agreed',
      wasm: 'agreed',
      stale: 'unverified',
      differs: 'diverged',
      crashes: 'unverified',
    });
    const runOf = (scene) =>
      report.scenes
        .find(({ name }) => name === scene)
        .runs.find(({ platform }) => platform === OWN.platform);
    t.is(runOf('wasm').identity.runtime, 'WebView 120.0.6099.43 or native code');
    t.regex(
      runOf('stale').failure.message,
      /the APK is stale: it holds stale as the bundle \w+, and the scene now builds to/,
    );
    t.is(runOf('crashes').failure.kind, 'crash');
    t.regex(runOf('crashes').failure.message, /exited with code 134/);
  },
);

testWithCompilers('labelled builds share a stand-in and one prepared app', async (t) => {
  const project = createNativeProject(t, {
    'scenes/sim.scene.js': nativeScene({
      wasm32: target(WASI),
      'wasm32:odd': target(WASI, undefined, '1'),
      [`${OWN.platform}:debug`]: target(['cc', '-g']),
    }),
  });
  project.linkPackages();
  const { report: prepared } = await project.json(['android', 'prepare']);
  packApk(project.path(prepared.folder));
  project.write('samesim.config.json', {
    platforms: [OWN.platform],
    platformSettings: { [OWN.platform]: { apk: prepared.apk } },
  });
  const { scene } = await runIsolated(project, ['verify', '--no-baseline'], [{}]);
  t.deepEqual(
    [scene.problems, scene.agreement.map(({ label }) => label)],
    [['diverged'], [`native ×2, ${OWN.platform}, ${OWN.platform}:debug`, `${OWN.platform}:odd ×2`]],
  );
});
