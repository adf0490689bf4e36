import test from 'ava';
import { createProject } from '../support/project.js';

test('explain finds a call in a served script, and its next command leaves out Node', async (t) => {
  const project = createProject(t, {
    'samesim.config.json': '{ "serve": ["site"] }',
    'site/js/old game.js': 'var x = 0;\nsetInterval(() => (x += Math.random()), 10);',
    'scenes/page.scene.js': `export default {
      steps: [3],
      desktop: 'chromium',
      time: 'virtual',
      async create({ advance }) {
        const script = Object.assign(document.createElement('script'), { src: 'js/old game.js?v=2' });
        await new Promise((onload) => document.head.append(Object.assign(script, { onload })));
        return { step: () => advance(10), state: () => ({ x }) };
      },
    };`,
  });
  const { stdout } = await project.run(['explain', 'page']);
  t.regex(stdout, /proven: Math.random\(\) at step 1, site\/js\/old game.js:2/);
  t.regex(stdout, /> 2 \| setInterval/);
  t.regex(stdout, /next: npx samesim verify page --platform chromium$/m);
});
