import { mkdirSync, symlinkSync } from 'node:fs';
import which from 'which';
import { testNeeding } from '../support/needs.js';
import { createProject } from '../support/project.js';
import { createPlanted, test } from './planted.js';
import { counterProgram, createNativeProject, has, nativeScene } from './support.js';

const verify = (project, variation, options) =>
  project.json(
    ['verify', '--no-baseline', '--platform', 'native', '--variation', variation],
    options,
  );
const variedRuns = ({ runs }) => runs.filter(({ variation }) => variation !== 'plain');

/** A scene from `nativeScene`, with these keys added to its `native`. */
function withNative(source, keys) {
  const scene = JSON.parse(source.slice('export default '.length, -1));
  return `export default ${JSON.stringify({ ...scene, native: { ...scene.native, ...keys } })};`;
}

test('a program that sleeps and waits with timeouts passes them all', async (t) => {
  const project = createPlanted(t, 'waits.cpp');
  project.remove('scenes/repaired.scene.js');
  const { exitCode, scene, all } = await verify(project, 'all');
  t.is(exitCode, 0, all);
  t.is(
    variedRuns(scene)
      .map(({ variation }) => variation)
      .join(' '),
    'clock clock locale locale locale cores cores heap heap',
  );
});

test('each way of counting cores sees 1 and then 17', async (t) => {
  const ways =
    'sysconf(_SC_NPROCESSORS_ONLN), get_nprocs(), CPU_COUNT(&set), omp_get_max_threads()';
  const project = createNativeProject(
    t,
    {
      top: ['omp', 'sched', 'sys/sysinfo', 'unistd']
        .map((name) => `#include <${name}.h>`)
        .join('\n'),
      create: `cpu_set_t set; sched_getaffinity(0, sizeof set, &set); long counts[] = { ${ways} };`,
      report:
        'for (int at = 0; at < 4; at++) samesim_reading(&scene, (char[]){ 97 + at, 0 }, counts[at]);',
    },
    { flags: ['-D_GNU_SOURCE', '-fopenmp'] },
  );
  const { scene } = await verify(project, 'cores');
  t.is(scene.verdict, 'fragile');
  for (const { conditions, stamps } of variedRuns(scene))
    t.deepEqual(Object.values(stamps[0].readings), Array(4).fill(conditions.cores));
});

testNeeding('Linux or rustc', process.platform === 'linux' && has('rustc'))(
  "Rust's available_parallelism sees them too, and its timeouts hold under clock",
  async (t) => {
    const project = createProject(t, {
      'scenes/sim.rs': `use std::{sync::mpsc, thread, time::Duration};
fn main() {
    println!("@samesim start 1");
    for step in 0..=3 {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || { thread::sleep(Duration::from_millis(30)); sender.send(step) });
        let x = receiver.recv_timeout(Duration::from_secs(25)).unwrap_or(9) as f32;
        println!("@samesim add2d f32 {:08x} 00000000 00000000 ball", x.to_bits());
        println!("@samesim reading f32 {:08x} cores", (thread::available_parallelism().unwrap().get() as f32).to_bits());
        println!("@samesim step {step} 2");
    }
}`,
      'scenes/sim.scene.js': nativeScene({
        steps: [3],
        sources: ['sim.rs'],
        build: ['rustc', 'sim.rs', '-o', '{out}/sim'],
      }),
    });
    const { scene } = await verify(project, 'cores,clock');
    t.deepEqual(
      scene.findings.map(({ message }) => message.split(' ')[0]),
      ['cores'],
    );
    for (const { conditions, stamps } of variedRuns(scene).filter(
      (run) => run.variation === 'cores',
    ))
      t.is(stamps[0].readings.cores, conditions.cores);
  },
);

test('locale reaches the decimal point and the time zone', async (t) => {
  const top = '#include <locale.h>\n#include <time.h>';
  const step = `if (argc > 1) transform.y = localtime(&(time_t){ 1000000000 })->tm_hour;
    else setlocale(LC_ALL, ""), transform.y = atof("1.5");`;
  const zone = { 'scenes/zone.scene.js': nativeScene({ args: ['zone'] }) };
  const { report } = await verify(createNativeProject(t, { top, step }, {}, zone), 'locale');
  t.is(report.scenes.length, 2);
  for (const { findings } of report.scenes)
    t.regex(findings[0].message, /^locale \(sv-SE.*da-DK.*tr-TR.*changes the result/);
});

test('a variation that did not take effect is not run, and says how to mend that', async (t) => {
  const launcher = `gcc -static -I"$1" sim.c -o "$0/sim" && printf '#!/bin/sh\\n"$0.real"\\n' > "$0/run" && mv "$0/sim" "$0/sim.real" && mv "$0/run" "$0/sim" && chmod +x "$0/sim"`;
  const ownMalloc =
    'void *__libc_malloc(size_t); void *malloc(size_t size) { return __libc_malloc(size); }';
  for (const [program, options, variation, reason] of [
    [{}, { flags: ['-static'] }, 'all', /did not load.*Link the native target dynamically/],
    [
      {},
      { build: ['sh', '-c', launcher, '{out}', '{include}'] },
      'cores',
      /starts another that is static/,
    ],
    [{ top: ownMalloc }, {}, 'heap', /its own malloc/],
  ]) {
    const { exitCode, scene } = await verify(createNativeProject(t, program, options), variation);
    t.deepEqual([exitCode, variedRuns(scene)], [3, []]);
    t.regex(scene.notRun.map((item) => `${item.reason}. ${item.remedy}`).join('\n'), reason);
  }
});

test('without cc or localedef, it names the package', async (t) => {
  const project = createNativeProject(t);
  mkdirSync(project.path('bin'));
  const offer = (tool) => symlinkSync(which.sync(tool), project.path(`bin/${tool}`));
  const options = { env: { PATH: project.path('bin') } };
  ['gcc', 'as', 'ld'].forEach(offer);
  const withoutCc = await verify(project, 'heap', options);
  t.is(withoutCc.exitCode, 3);
  t.regex(withoutCc.scene.notRun[0].remedy, /apt-get install build-essential/);
  offer('cc');
  const withoutLocales = await verify(project, 'locale', options);
  t.is(withoutLocales.exitCode, 3);
  t.regex(withoutLocales.scene.notRun[0].remedy, /apt-get install locales/);
});

test("the scene's own take the place of samesim's, and wrong ones are refused", async (t) => {
  const useVariations = (variations) =>
    project.write('scenes/sim.scene.js', withNative(nativeScene(), { variations }));
  const project = createProject(t, {
    'scenes/sim.c': counterProgram({
      step: 'transform.y = argc > 1 || (getenv("FPS") && atoi(getenv("FPS")) == 40);',
    }),
  });
  useVariations({
    'half-rate': { env: { FPS: '{lastStep}' } },
    capture: { args: ['--capture'] },
    cores: { env: { WORKERS: '3' } },
  });
  const { scene } = await verify(project, 'half-rate,capture,cores');
  t.deepEqual(
    scene.findings.map(({ message }) => message.split(' ')[0]),
    ['half-rate', 'capture'],
  );
  t.is(scene.runs.filter(({ variation }) => variation === 'cores').length, 1);
  t.regex((await verify(project, 'sound')).scene.findings[0].message, /native.variations/);

  for (const [variations, message] of [
    [{ halfrate: { args: ['-h'] } }, /Did you mean "half-rate"/],
    [{ sound: {} }, /sound changes nothing/],
  ]) {
    useVariations(variations);
    const { exitCode, all } = await project.run(['sanity']);
    t.is(exitCode, 2);
    t.regex(all, message);
  }
});
