import test from 'ava';
import {
  behaviour,
  Draw,
  message,
  outline,
  pipeline,
  Read,
  renderCheck,
  Saved,
  signal,
  spawn,
  stage,
  thing,
  v3,
} from '../../engine/index.ts';
import { Contact, physics } from '../../engine/physics/index.ts';
import { gameOf, startWith } from './helpers.js';

const Dot = thing('dot', { pose: () => ({ position: v3(0, 0, 0) }) });
const Ping = signal('ping');
const Note = message('note');

const declare = (name, declaration) => behaviour(name, { run: () => ({}), ...declaration });
const sender = (type) => declare('sender', { emits: [type] });
const listener = (type) =>
  declare('listener', { reads: { heard: Read.inbox(type) }, writes: ['despawn'] });
const painter = declare('painter', { writes: ['draws'] });

test('the outline lists the depth-first order, and who emits and consumes each signal', (t) => {
  const built = pipeline([
    startWith(),
    stage('outer', [stage('inner', [sender(Ping)]), listener(Ping)]),
    stage('render', [stage('world', [painter])]),
  ]);
  t.deepEqual(outline(built), {
    order: ['startup/setup', 'outer/inner/sender', 'outer/listener', 'render/world/painter'],
    signals: [
      {
        name: 'ping',
        nextStep: false,
        emitters: ['outer/inner/sender'],
        consumers: ['outer/listener'],
      },
    ],
  });
});

test('a next-step signal may be consumed upstream', (t) => {
  t.notThrows(() => pipeline([stage('a', [listener(Note), sender(Note)])]));
  t.notThrows(() =>
    pipeline([stage('a', [listener(Saved), declare('saver', { writes: ['save'] })])]),
  );
});

const inSlot = (slot, declaration) => [stage(slot, [declare('bad', declaration)])];

for (const [fault, stages, expected] of [
  [
    'a signal has no consumer',
    [stage('a', [sender(Ping)])],
    '"a/sender" emits "ping", which nothing after it consumes',
  ],
  [
    'its only consumer is upstream',
    [stage('a', [listener(Ping), sender(Ping)])],
    '"a/sender" emits "ping", which nothing after it',
  ],
  [
    'its only consumer is its emitter',
    inSlot('a', { reads: { heard: Read.inbox(Ping) }, emits: [Ping] }),
    '"a/bad" emits "ping"',
  ],
  [
    'a message has no consumer',
    [stage('a', [sender(Note)])],
    '"a/sender" emits "note", which nothing consumes',
  ],
  ["a save's result has no consumer", inSlot('a', { writes: ['save'] }), '"a/bad" emits "saved"'],
  [
    "the solver's contacts have no consumer",
    [physics({ emits: [Contact] })],
    '"physics" emits "contact"',
  ],
  [
    'two signals share a name',
    [stage('a', [sender(Ping), listener(Ping), listener(signal('ping'))])],
    'another signal has that name',
  ],
  ['an update does nothing', inSlot('a', { on: Dot }), '"a/bad" writes and emits nothing'],
  [
    'an update writes itself and is on nothing',
    inSlot('a', { writes: ['self'] }),
    '"a/bad" writes self and is on no thing',
  ],
  ['an update draws', inSlot('a', { writes: ['draws'] }), '"a/bad" writes draws'],
  [
    'render takes signals',
    inSlot('render', { reads: { heard: Read.inbox(Ping) }, writes: ['draws'] }),
    '"render/bad" reads signals',
  ],
  [
    'render takes the rng',
    inSlot('render', { reads: { rng: Read.rng }, writes: ['draws'] }),
    '"render/bad" reads rng',
  ],
  [
    'render writes state',
    inSlot('render', { on: Dot, writes: ['draws', 'self'] }),
    '"render/bad" writes self',
  ],
  [
    'render emits',
    inSlot('render', { writes: ['draws'], emits: [Note] }),
    '"render/bad" emits "note", but render',
  ],
  ['render draws nothing', inSlot('render', {}), '"render/bad" does not write draws'],
  ['the ui spawns', inSlot('ui', { writes: ['draws', 'spawn'] }), '"ui/bad" writes spawn'],
  [
    'the ui emits for this step',
    inSlot('ui', { writes: ['draws'], emits: [Ping] }),
    '"ui/bad" emits "ping", but ui',
  ],
  ['audio draws', inSlot('audio', { writes: ['sounds', 'draws'] }), '"audio/bad" writes draws'],
  [
    'audio takes the rng',
    inSlot('audio', { reads: { rng: Read.rng }, writes: ['sounds'] }),
    '"audio/bad" reads rng',
  ],
  [
    'startup spawns nothing',
    inSlot('startup', { writes: ['rng'] }),
    '"startup/bad" does not write spawn',
  ],
  [
    'startup despawns',
    inSlot('startup', { writes: ['spawn', 'despawn'] }),
    '"startup/bad" writes despawn',
  ],
  [
    'an update follows render',
    [stage('render', [painter]), stage('a', [listener(Ping)])],
    '"a/listener" comes after "render/painter"',
  ],
  [
    'startup follows an update',
    [stage('a', [listener(Ping)]), startWith()],
    '"startup/setup" comes after "a/listener"',
  ],
  [
    'the solver is in render',
    [stage('render', [physics()])],
    '"render/physics" is an engine stage inside render',
  ],
]) {
  test(`building fails when ${fault}`, (t) => {
    t.throws(() => pipeline(stages), { message: (text) => text.includes(expected) });
  });
}

test('the render check fails when nothing is drawn, even under a ui', async (t) => {
  const render = stage('render', [
    behaviour('dots', {
      on: Dot,
      writes: ['draws'],
      run: ({ id }) => ({ draws: [Draw.disc([0, 0, 0], 1, 0, id)] }),
    }),
  ]);
  const ui = stage('ui', [
    behaviour('title', { writes: ['draws'], run: () => ({ draws: [Draw.text(0, 0, 'Dots')] }) }),
  ]);
  t.is(await renderCheck(gameOf([Dot], [startWith(spawn(Dot, null)), render, ui])), 2);
  await t.throwsAsync(renderCheck(gameOf([Dot], [startWith(), render, ui]), 5), {
    message: /Nothing is drawn after one step from seed 5/,
  });
});
