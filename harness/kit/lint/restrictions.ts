import { APPROXIMATED_MATH } from '../../probe/ambient.ts';
import type * as portable from '../math/functions.ts';

const RANDOM =
  'It differs on every run. Draw from a seeded generator that is part of the sim state.';
const CLOCK = 'Real time differs on every run. Count sim steps.';
const LOCALE =
  "It depends on the player's locale and the runtime's Unicode data. Compare with < and >, and format outside the sim.";
const HOST =
  "Sim code does no I/O and reads nothing from its host. Pass what it needs through params or the step's input.";
const TIMING =
  'Its result depends on timing. Await all background work, and apply it in a fixed order.';
const HIDING = 'It hides what the code reaches from this check. Name what you need directly.';

/** The type holds that portable-math has a cure for each. */
const APPROXIMATED: readonly (keyof typeof portable)[] = APPROXIMATED_MATH;

const GLOBALS_BY_MESSAGE = {
  [RANDOM]: ['crypto'],
  [CLOCK]: [
    'Date',
    'Temporal',
    'performance',
    'PerformanceObserver',
    'setTimeout',
    'setInterval',
    'setImmediate',
    'requestAnimationFrame',
    'requestIdleCallback',
    'scheduler',
  ],
  [LOCALE]: ['Intl'],
  [HOST]: [
    'fetch',
    'XMLHttpRequest',
    'WebSocket',
    'WebTransport',
    'EventSource',
    'RTCPeerConnection',
    'BroadcastChannel',
    'MessageChannel',
    'postMessage',
    'localStorage',
    'sessionStorage',
    'indexedDB',
    'caches',
    'cookieStore',
    'FileReader',
    'Image',
    'Audio',
    'AudioContext',
    'document',
    'navigator',
    'location',
    'history',
    'screen',
    'innerWidth',
    'innerHeight',
    'devicePixelRatio',
    'matchMedia',
    'addEventListener',
    'alert',
    'confirm',
    'prompt',
    'console',
    'process',
    'require',
    'Deno',
    'Bun',
  ],
  [TIMING]: ['Worker', 'SharedWorker', 'SharedArrayBuffer', 'Atomics'],
  'Its result depends on when garbage is collected. Hold an id, or an ordinary reference.': [
    'WeakRef',
    'FinalizationRegistry',
  ],
  [HIDING]: [
    'globalThis',
    'window',
    'self',
    'global',
    'top',
    'parent',
    'frames',
    'eval',
    'Function',
  ],
};

export const RESTRICTED_GLOBALS = Object.entries(GLOBALS_BY_MESSAGE).flatMap(([message, names]) =>
  names.map((name) => ({ name, message })),
);

export const RESTRICTED_PROPERTIES = [
  { object: 'Math', property: 'random', message: RANDOM },
  ...APPROXIMATED.map((property) => ({
    object: 'Math',
    property,
    message: `Platforms round it differently. Use: import { ${property} } from 'samesim/portable-math'`,
  })),
  ...['race', 'any'].map((property) => ({ object: 'Promise', property, message: TIMING })),
  ...[
    'localeCompare',
    'toLocaleString',
    'toLocaleDateString',
    'toLocaleTimeString',
    'toLocaleLowerCase',
    'toLocaleUpperCase',
  ].map((property) => ({ property, message: LOCALE })),
];

// Node's modules, with the prefix or, for those that reach the host, without. \x2f is a slash,
// which a selector cannot hold.
const HOST_MODULES =
  '^(node:|(child_process|cluster|console|crypto|dgram|dns|fs|http|http2|https|module|net|os|perf_hooks|process|readline|timers|tls|tty|v8|vm|' +
  'worker_threads)($|\\x2f))';

export const RESTRICTED_IMPORTS = {
  patterns: [{ regex: HOST_MODULES, message: HOST, allowTypeImports: true }],
};

// Powers of bigints are exact, and one bigint operand means that the other is one too.
const ON_BIGINTS = ['left', 'right']
  .map((side) => `[${side}.bigint], [${side}.callee.name='BigInt']`)
  .join(', ');

// The uses of Math that no-restricted-properties can read, and where the word is only a name.
const PLAIN_MATH = [
  'MemberExpression[computed=false] > *',
  "MemberExpression[property.type='Literal'] > .object",
  "VariableDeclarator[id.type='ObjectPattern']:not(:has(RestElement, Property[computed=true])) > .init",
  ':matches(Property, PropertyDefinition, MethodDefinition, TSPropertySignature)[computed=false] > .key',
  ':matches(TSEnumMember, TSQualifiedName, TSTypeQuery, TSTypeReference) > *',
].join(', ');

export const RESTRICTED_SYNTAX = [
  {
    selector: `:matches([operator='**'], [operator='**=']):not(${ON_BIGINTS})`,
    message:
      "Platforms round ** differently, and nothing can patch it. Multiply, or use: import { pow } from 'samesim/portable-math'",
  },
  {
    selector: `Identifier[name='Math']:not(${PLAIN_MATH})`,
    message: `Math is passed on or indexed here. ${HIDING}`,
  },
  {
    selector: "Property[shorthand=true][key.name='Math']",
    message: `Math is passed on here. ${HIDING}`,
  },
  { selector: `ImportExpression[source.value=/${HOST_MODULES}/]`, message: HOST },
  {
    selector:
      'CallExpression[callee.property.name=/^(sort|toSorted)$/] > :function > ' +
      ':matches(BinaryExpression[operator=/^[<>]=?$/], BlockStatement:has(> ReturnStatement[argument.operator=/^[<>]=?$/]))',
    message:
      'A comparator that returns a boolean gives each engine its own order. Return a negative number, zero or a positive number.',
  },
];
