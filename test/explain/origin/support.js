import { readFileSync } from 'node:fs';
import { createProject } from '../../support/project.js';

/** Each scene's first line gives its flags, and `// here` marks the lines that are right. */
export function readScene(name) {
  const source = readFileSync(new URL(`scenes/${name}.scene.js`, import.meta.url), 'utf8');
  const lines = source.split('\n');
  return {
    source,
    flags: lines[0].match(/--\w+ [\w,]+/g).flatMap((flag) => flag.split(' ')),
    sites: lines.flatMap((line, index) =>
      line.endsWith('// here') ? `scenes/${name}.scene.js:${index + 1}` : [],
    ),
  };
}

export function projectOf(t, files) {
  const project = createProject(t, { 'samesim.config.json': { platforms: ['node'] }, ...files });
  project.linkPackages();
  return project;
}

export async function explainScene(t, name) {
  const { source, flags, sites } = readScene(name);
  const project = projectOf(t, { [`scenes/${name}.scene.js`]: source });
  const { exitCode, scene } = await project.json(['explain', name, ...flags]);
  t.is(exitCode, 1);
  return { ...scene.divergence, sites, project };
}
