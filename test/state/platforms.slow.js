import test from 'ava';
import { createProject } from '../support/project.js';
import { stateBytes } from '../support/reference-state.js';
import { xxh64 } from '../support/reference.js';
import { zoo } from './support.js';

test('one of everything has one digest on every engine, under virtual time too', async (t) => {
  const scene = (keys) => `const zoo = ${zoo};
export default { steps: [1], ${keys} create() {
  let state = 0;
  return { step() { state = zoo(); }, state: () => state };
} };`;
  const project = createProject(t, {
    'scenes/real.scene.js': scene(''),
    'scenes/virtual.scene.js': scene("time: 'virtual',"),
  });
  const platforms = 'node,chromium,firefox,jsc';
  const { exitCode, report, all } = await project.json([
    'verify',
    '--no-baseline',
    '--platform',
    platforms,
  ]);
  t.is(exitCode, 0, all);
  const digests = report.scenes.flatMap(({ runs }) => runs.map(({ stamps }) => stamps[0].state));
  t.deepEqual([...new Set(digests)], [xxh64(stateBytes(zoo()))]);
  for (const { notices } of report.scenes) t.is(notices.length, 1, notices.join('\n'));
});
