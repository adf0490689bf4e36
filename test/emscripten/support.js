import which from 'which';
import { testNeeding } from '../support/needs.js';
import { createProject } from '../support/project.js';

export const hasEmscripten = ['gcc', 'emcc'].every((tool) => which.sync(tool, { nothrow: true }));
export const testWithEmscripten = testNeeding('gcc or emcc', hasEmscripten);

export const THREADS = ['-pthread', '-DTHREADS'];
export const PRELOAD = ['--preload-file', 'level.txt', '-DLEVEL'];

/** Its result depends on all that it is given. LOOP and the variable FAULT act only on the web. */
const PROGRAM = `#include "samesim.h"
#include <pthread.h>
#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#else
#define emscripten_cancel_main_loop()
#endif
typedef float lanes __attribute__((vector_size(16)));
static samesim_scene scene;
static uint64_t step;
static lanes at;

static void *move(void *unused) { at += (lanes){ 1, 0.1f, 0.2f, 0.3f }; return NULL; }
static float sum(const char *text) { return *text ? (unsigned char)*text + sum(text + 1) : 0; }
static int has_fault(const char *name) { return getenv("FAULT") && !strcmp(getenv("FAULT"), name); }

static void frame(void) {
  move(NULL);
#ifdef THREADS
  pthread_t thread;
  if (step == 3 && pthread_create(&thread, NULL, move, NULL) == 0) pthread_join(thread, NULL);
#endif
#ifdef REPLAY
  char input[64];
  if (step > 0) at[0] += sum(samesim_input(input, sizeof input));
#endif
  if (step == 5) {
    if (has_fault("exit 0")) exit(0);
    if (has_fault("exit 4")) exit(4);
    if (has_fault("abort")) abort();
    if (has_fault("trap")) __builtin_trap();
    if (has_fault("cancel")) emscripten_cancel_main_loop();
    if (has_fault("move")) move(NULL);
  }
  samesim_transform transform = { at[0], at[1], at[2], at[3], 0, 0, 1 };
  samesim_add(&scene, 1, &transform);
  samesim_end_step(&scene, step++);
}

int main(int count, char **words) {
  samesim_start(&scene);
  at = (lanes){ scene.seed, sum(words[1]), sum(getenv("HOME")), 0 };
#ifdef LEVEL
  at[3] = fgetc(fopen("level.txt", "r"));
#endif
#ifdef LOOP
  emscripten_set_main_loop(frame, LOOP, LOOP > 0);
#else
  while (step <= scene.last_step) frame();
#endif
  if (has_fault("exit 0 at the end")) exit(0);
  return has_fault("return 3") ? 3 : 0;
}
`;

export function target(compiler, flags, file, env = {}) {
  return {
    build: [compiler, ...flags, '-I{include}', 'sim.c', '-o', `{out}/${file}`],
    run: [`{out}/${file}`, 'café au lait'],
    env: { HOME: '/home/zoë', ...env },
  };
}

/** The source of a scene whose `emscripten` build has these flags. Scenes with the same flags share it. */
export function sceneWith(flags, { file = 'game.js', fault, others, ...keys } = {}) {
  const portable = flags.filter((flag) => /^-(D(?!LOOP)|pthread)/.test(flag));
  const targets = {
    native: target('gcc', portable, 'game'),
    emscripten: target('emcc', flags, file, { FAULT: fault }),
    ...others,
  };
  const native = { sources: ['sim.c'], targets };
  return `export default ${JSON.stringify({ steps: [10, 40], seed: 7, ...keys, native })};`;
}

export function createScenes(t, scenes, files = {}) {
  const sources = Object.entries(scenes).map(([name, text]) => [`scenes/${name}.scene.js`, text]);
  return createProject(t, {
    'scenes/sim.c': PROGRAM,
    'scenes/level.txt': 'x',
    ...Object.fromEntries(sources),
    ...files,
  });
}

/** Gives each scene's verdict, or else its findings. */
export async function verify(project, platforms = 'node,chromium', options = {}) {
  const { report } = await project.json(
    ['verify', '--no-baseline', '--platform', platforms],
    options,
  );
  return outcomesOf(report);
}

export function outcomesOf({ scenes }) {
  const outcomeOf = ({ verdict, findings }) =>
    verdict === 'unverified' ? findings.map(({ message }) => message).join('\n') : verdict;
  return Object.fromEntries(scenes.map((scene) => [scene.name, outcomeOf(scene)]));
}

export const allAgreed = (scenes) =>
  Object.fromEntries(Object.keys(scenes).map((name) => [name, 'agreed']));
