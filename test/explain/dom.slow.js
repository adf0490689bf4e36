import test from 'ava';
import { counterScene, createProject } from '../support/project.js';

test("explain's next command leaves out Node for a scene that needs a DOM", async (t) => {
  const project = createProject(t, {
    'scenes/page.scene.js': counterScene({
      keys: "desktop: 'chromium',",
      step: 'x += Math.random();',
    }),
  });
  const { stdout } = await project.run(['explain', 'page']);
  t.regex(stdout, /proven: Math.random[^]*next: npx samesim verify page --platform chromium$/m);
});
