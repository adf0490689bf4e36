import test from 'ava';
import { check, expectVerdicts, savingScene } from './cases.js';

const shallow = (parts) => savingScene('{ ...game }', parts);
const deep = savingScene('{ ...game, at: [...game.at] }');

test.serial('alias passes a snapshot that shares only what never changes', async (t) => {
  await expectVerdicts(t, 'alias', { faults: { shallow: shallow() }, innocent: { deep } });
});

test.serial('all leaves out alias unless it is named too', async (t) => {
  const verdictWith = async (names) =>
    (await check(t, { shallow: shallow() }, ['verify', '--variation', names])).shallow.verdict;
  t.deepEqual([await verdictWith('all'), await verdictWith('all,alias')], ['agreed', 'fragile']);
});

test.serial('restore names the part of a snapshot that changed, and passes', async (t) => {
  const scenes = await expectVerdicts(t, 'restore', {
    innocent: {
      bytes: shallow({ at: 'new Float64Array(1)' }),
      grows: shallow({ at: '[]', move: 'game.at.push(1)', read: 'game.at.length' }),
      map: shallow({
        at: "new Map([['a', { v: 0 }]])",
        move: "game.at.get('a').v++",
        read: "game.at.get('a').v",
      }),
      deep,
      odd: savingScene(`(() => {
        const saved = { ...game, at: [...game.at], nan: NaN, error: new Error('e'), set: new Set([{}]), date: new Date(0), box: new (class { v = 1; })() };
        return Object.assign(saved, { self: saved });
      })()`),
    },
  });
  const paths = Object.entries(scenes).map(([name, { notices }]) => [
    name,
    /state: (\S+) changed/.exec(notices.join())?.[1],
  ]);
  t.deepEqual(Object.fromEntries(paths), {
    bytes: 'save().at',
    grows: 'save().at',
    map: 'save().at.get("a").v',
    deep: undefined,
    odd: undefined,
  });
});

test.serial('explain names alias only if a clone would have helped', async (t) => {
  const lossy = savingScene('{ ...game, at: [0] }');
  const causeOf = async (scene) =>
    (await check(t, { scene }, ['explain', 'scene', '--variation', 'alias'])).scene.divergence
      .cause;
  t.like(await causeOf(shallow()), { kind: 'alias', hook: 'save', step: 0, proven: true });
  t.like(await causeOf(lossy), { kind: 'restore', proven: true });
});
