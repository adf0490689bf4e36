import { fileURLToPath } from 'node:url';
import test from 'ava';
import { build } from 'esbuild';
import { start } from './helpers.js';

/** Bundled, as the harness bundles a scene: holes are a fact about a build. */
async function sceneWith({ before = '', result, minify = false }) {
  const contents = `
    import { behaviour, gameScene, pipeline, Read, singleton, stage } from './index.ts';
    ${before}
    const Count = singleton('count', 0n);
    const aim = behaviour('aim', { on: Count, reads: { step: Read.step }, writes: ['self'], run: ({ step }) => ({ self: ${result} }) });
    const game = { things: [Count], pipeline: pipeline([stage('ai', [aim])]), readings: (read) => ({ count: read(Read.one(Count)) }) };
    export default gameScene(game, { steps: [1], layout: 'f64' });`;
  const resolveDir = fileURLToPath(new URL('../../engine', import.meta.url));
  const { outputFiles } = await build({
    stdin: { contents, resolveDir },
    bundle: true,
    format: 'esm',
    write: false,
    minify,
  });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)).default;
}

const IMPORT = "import { stub } from './stub.ts';";

test('a finished build has no holes', async (t) => {
  t.deepEqual((await sceneWith({ result: 'step' })).holes, []);
});

for (const minify of [false, true]) {
  test(`a hole is listed before it is reached, and fails when it is${minify ? ', minified' : ''}`, async (t) => {
    const scene = await sceneWith({ before: IMPORT, result: 'step > 1n ? stub() : step', minify });
    t.deepEqual(scene.holes, ['stub() in ai/aim']);
    const sim = await start(scene);
    await sim.step();
    t.throws(() => sim.step(), { message: /Unfinished code was reached/ });
  });
}

test('a hole with a fallback plays on, and is listed even from a helper', async (t) => {
  const scene = await sceneWith({
    before: `${IMPORT} const guess = () => stub(7n);`,
    result: 'guess()',
  });
  t.deepEqual(scene.holes, ['stub() in a helper, which `npx samesim index holes` names']);
  const sim = await start(scene);
  await sim.step();
  t.is(sim.readings().count, 7n);
});
