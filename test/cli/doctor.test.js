import test from 'ava';
import { doctor } from '../../dist/index.js';
import { counterScene, createProject } from '../support/project.js';

test('a platform that gives the known result works', async (t) => {
  t.like(await doctor({ cwd: createProject(t).root, platforms: ['chromium'] }), {
    exitCode: 0,
    platforms: [{ works: true }, { name: 'chromium', works: true }],
  });
});

test("a missing browser is exit 3, also if only a scene's desktop asks for it", async (t) => {
  const project = createProject(t, {
    'scenes/broken.scene.js': 'export default {',
    'scenes/dom.scene.js': counterScene({ keys: "desktop: 'chromium'," }),
  });
  const env = { SAMESIM_CHROMIUM: project.path('nowhere') };
  const platforms = [
    { name: 'node', works: true },
    { name: 'chromium', isUsed: true, works: false },
  ];
  for (const name of ['chromium', 'node']) {
    const result = await project.json(['doctor', '--platform', name], { env });
    t.like(result, { exitCode: 3, report: { platforms } }, name);
  }
});
