// Programs written against commit 600bedf. What they are held to came from a build of that commit.
import test from 'ava';
import { execa } from 'execa';
import { copyRelease } from './support.js';

test('a program finds every export, flag and JSON key that the release gave it', async (t) => {
  const project = copyRelease(t);
  const { stdout } = await execa(process.execPath, ['program.js'], {
    cwd: project.root,
    env: { GITHUB_STEP_SUMMARY: undefined },
  });
  const today = JSON.parse(stdout);
  const lost = Object.entries(project.readJson('answers.json')).flatMap(([title, lines]) =>
    lines.filter((line) => !today[title].includes(line)).map((line) => `${title}: ${line}`),
  );
  t.deepEqual(lost, []);
});

test("a C program with the release's samesim.h gives the release's stamps", async (t) => {
  const project = copyRelease(t);
  const [{ stepTrails, runs }] = project.readJson('stored/native.json').scenes;
  t.like(await project.json(['verify', 'fall']), {
    exitCode: 0,
    scene: { verdict: 'match', stepTrails, runs: runs.map(({ stamps }) => ({ stamps })) },
  });
});
