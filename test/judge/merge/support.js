import { counterScene, createProject } from '../../support/project.js';

// The API is called in this process too, and must not add to the summary of the CI job that runs the tests.
delete process.env.GITHUB_STEP_SUMMARY;

export const here = `${process.platform}-${process.arch}`;

/** A platform that costs no more than the desktop. */
export const anotherNode = { kind: 'node', path: process.execPath };

export const config = {
  platforms: ['node', 'left', 'right'],
  platformSettings: { left: anotherNode, right: anotherNode },
};

export function sceneFiles(...names) {
  return Object.fromEntries(names.map((name) => [`scenes/${name}.scene.js`, counterScene()]));
}

/** A project that lasts as long as `work`, for a hook, which has no `t.teardown`. */
export async function withProject(files, work) {
  const teardowns = [];
  try {
    return await work(createProject({ teardown: (teardown) => teardowns.push(teardown) }, files));
  } finally {
    for (const teardown of teardowns) teardown();
  }
}

export function verdicts({ scenes }) {
  return Object.fromEntries(scenes.map(({ name, verdict }) => [name, verdict]));
}

export function messages({ scenes }) {
  return [...new Set(scenes.flatMap(({ findings }) => findings.map(({ message }) => message)))];
}

export function edited(report, change) {
  const copy = JSON.parse(JSON.stringify(report));
  change(copy);
  return copy;
}

/** The report as another kind of machine would have written it. */
export function movedTo(os, report) {
  return edited(report, ({ origin, scenes }) => {
    for (const place of [
      origin,
      ...scenes.flatMap(({ runs }) => runs.map(({ identity }) => identity)),
    ])
      Object.assign(place, { os, arch: 'ia32' });
  });
}

/** Gives the runs another result at their last stamp, and leaves the stored verdict as it was. */
export function spoil(runs) {
  for (const run of runs)
    run.trail = run.stamps.at(-1).trail = run.stamps.at(-1).digest = '0123456789abcdef';
}
