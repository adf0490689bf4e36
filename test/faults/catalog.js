/**
 * What a correct harness finds in each faulty scene. `scenes/NAME.scene.js` marks its one guilty line with `// fault`, and
 * `scenes/NAME-repaired.scene.js` is its sound twin. `scenes/harmless.scene.js` is sound too, and has every hook.
 *
 * - `variation` and `platform`: what has to be asked for, beside plain runs on Node, to get `verdict`.
 * - `step` and `entity`: the first difference. They are left out where they depend on seeds, timing or the runtime.
 * - `difference`: how the states differ, where that is not in a value.
 * - `cause`: the kind of cause. `call` is the guilty function or operator, and `hook` the hook through which the fault enters.
 * - `alsoUnder`: other variations that may expose the same fault.
 * - `repeat`: the runs needed to miss the fault less than once in a million times.
 */
export const catalog = [
  {
    name: 'render-spawn',
    verdict: 'fragile',
    variation: 'render',
    step: 20,
    cause: 'render',
    difference: 'order',
    hook: 'render',
    alsoUnder: ['half-rate', 'capture'],
  },
  {
    name: 'frame-damping',
    verdict: 'fragile',
    variation: 'render',
    cause: 'render',
    hook: 'render',
    alsoUnder: ['half-rate', 'capture'],
  },
  {
    name: 'frames-per-step',
    verdict: 'fragile',
    variation: 'half-rate',
    entity: 0,
    cause: 'half-rate',
    hook: 'render',
    alsoUnder: ['render', 'capture'],
  },
  {
    name: 'sound-rng',
    verdict: 'fragile',
    variation: 'sound',
    entity: 0,
    cause: 'sound',
    hook: 'audio',
  },
  {
    name: 'canvas-size',
    verdict: 'fragile',
    variation: 'capture',
    platform: 'chromium',
    entity: 0,
    cause: 'capture',
    hook: 'render',
  },
  {
    name: 'quality-tier',
    verdict: 'fragile',
    variation: 'noise',
    entity: 0,
    cause: 'noise',
    hook: 'hostEvent',
  },
  {
    name: 'window-keydown',
    verdict: 'fragile',
    variation: 'noise',
    platform: 'chromium',
    entity: 2,
    cause: 'noise',
  },
  {
    name: 'arrival-order',
    verdict: 'fragile',
    variation: 'jobs',
    entity: 1,
    cause: 'jobs',
    hook: 'job',
  },
  {
    name: 'save-cursor',
    verdict: 'fragile',
    variation: 'restore',
    entity: 2,
    cause: 'restore',
    hook: 'restore',
  },
  {
    name: 'save-contact-cache',
    verdict: 'fragile',
    variation: 'restore',
    entity: 0,
    cause: 'restore',
    hook: 'restore',
  },
  {
    name: 'map-order',
    verdict: 'fragile',
    variation: 'restore',
    cause: 'restore',
    difference: 'order',
    hook: 'restore',
  },
  { name: 'id-counter', verdict: 'fragile', variation: 'rerun', step: 1, cause: 'rerun' },
  {
    name: 'pooled-buffer',
    verdict: 'fragile',
    variation: 'rerun',
    step: 1,
    entity: 0,
    cause: 'rerun',
  },
  {
    name: 'timed-search',
    verdict: 'fragile',
    variation: 'clock',
    entity: 1,
    cause: 'clock',
    call: 'performance.now',
  },
  {
    name: 'date-year',
    verdict: 'fragile',
    variation: 'clock',
    step: 1,
    entity: 2,
    cause: 'clock',
    call: 'Date',
  },
  {
    name: 'locale-ids',
    verdict: 'fragile',
    variation: 'locale',
    step: 10,
    cause: 'locale',
    call: 'localeCompare',
  },
  { name: 'jit-flags', verdict: 'fragile', variation: 'jit', step: 50, entity: 1, cause: 'jit' },

  {
    name: 'deep-random',
    verdict: 'flaky',
    step: 100,
    entity: 3,
    cause: 'random',
    call: 'Math.random',
  },
  {
    name: 'one-in-seven',
    verdict: 'flaky',
    step: 40,
    entity: 2,
    cause: 'random',
    call: 'Math.random',
    repeat: 90,
  },
  {
    name: 'crypto-random',
    verdict: 'flaky',
    step: 25,
    entity: 1,
    cause: 'random',
    call: 'crypto.getRandomValues',
  },

  // Firefox differs from Node here too.
  {
    name: 'boolean-sort',
    verdict: 'diverged',
    platform: 'jsc',
    step: 15,
    entity: 0,
    cause: 'sort',
    call: 'sort',
  },
  // These two need runtimes whose maths differ, as Node 20's and Chromium 156's do.
  {
    name: 'kept-sin',
    verdict: 'diverged',
    platform: 'chromium',
    cause: 'math',
    call: 'Math.sin',
    alsoUnder: ['math'],
  },
  { name: 'power-operator', verdict: 'diverged', platform: 'chromium', cause: 'math', call: '**' },
];
