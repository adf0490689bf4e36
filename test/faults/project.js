import { createProject } from '../support/project.js';

export function faultsProject(t) {
  const project = createProject(t);
  project.copy('test/faults/scenes', 'scenes');
  return project;
}
