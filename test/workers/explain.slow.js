import test from 'ava';
import { createProject } from '../support/project.js';
import { start, workerScene } from './scenes.js';

test.serial('explain and the variations reach inside a worker', async (t) => {
  const scene = (file) =>
    workerScene({
      steps: '[5]',
      create: `const w = ${start(file)};`,
      step: 'x = await ask(w, n);',
    });
  const project = createProject(t, {
    'scenes/dice.js': 'onmessage = ({ data }) =>\n postMessage(data === 3 ? Math.random() : data);',
    'scenes/dice.scene.js': scene('dice.js'),
    'scenes/sine.js': 'onmessage = ({ data }) => postMessage(Math.sin(data));',
    'scenes/sine.scene.js': scene('sine.js'),
  });
  const explain = async (...args) =>
    (await project.json(['explain', ...args, '--platform', 'node'])).scene.divergence;
  t.like((await explain('dice')).cause, { name: 'Math.random', site: 'scenes/dice.js:2', step: 3 });
  const { cause, cure } = await explain('sine', '--variation', 'math');
  t.is(cause.kind, 'math');
  t.deepEqual(cause.notTested, ["Math's functions inside workers"]);
  t.is(cure.outcome, 'works');
});
