import which from 'which';
import { findChromium } from '../../platforms/chromium/find.ts';
import { testNeeding } from '../support/needs.js';
import { counterScene, createProject } from '../support/project.js';

const [whole, shell] = ['chromium', 'chromium-headless-shell'].map((name) =>
  which.sync(name, { nothrow: true }),
);

// Where both are installed, every other test gets the shell.
testNeeding('Chromium or its headless shell', whole && shell)(
  'the headless shell comes first, and the whole browser gives the same result',
  async (t) => {
    t.is(findChromium(undefined, '.'), shell);
    const project = createProject(t, {
      'samesim.config.json': {
        platforms: ['whole', 'chromium'],
        platformSettings: { whole: { kind: 'chromium', path: whole } },
      },
      'scenes/a.scene.js': counterScene({
        keys: "desktop: 'chromium',",
        step: "x += document.createElement('canvas').width;",
      }),
    });
    const { scene } = await project.json(['verify', '--no-baseline', '--variation', 'locale']);
    t.is(scene.verdict, 'agreed');
    t.true(scene.runs.some(({ platform }) => platform === 'whole'));
  },
);
