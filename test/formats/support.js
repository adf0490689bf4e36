import { mkdirSync, symlinkSync } from 'node:fs';
import { createProject, repository } from '../support/project.js';

/** The release's project, with today's samesim installed in it. */
export function copyRelease(t) {
  const project = createProject(t);
  project.copy('test/formats/600bedf', '.');
  mkdirSync(project.path('node_modules'));
  symlinkSync(repository, project.path('node_modules/samesim'), 'junction');
  return project;
}
