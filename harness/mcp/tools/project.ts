import * as z from 'zod/mini';
import { buildScenes } from '../../api/build.ts';
import { check } from '../../api/check.ts';
import { exportScene } from '../../api/export.ts';
import { index } from '../../api/index-queries.ts';
import { openProject } from '../../project/project.ts';
import { messageOf } from '../../system/errors.ts';
import { format } from '../../warden/tools/prettier.ts';
import { runTestScript } from '../../warden/tools/test-script.ts';
import { defineTool, optional } from '../tool.ts';
import { RUN_INPUTS, SCENE, SCENES } from './inputs.ts';

export const PROJECT_TOOLS = [
  defineTool({
    name: 'check',
    description:
      "Runs the lint gates and checks the scenes' definitions. It runs no scene and writes nothing.",
    input: { scenes: SCENES },
    isReadOnly: true,
    run: (input, call) => check({ ...input, ...call }),
  }),
  defineTool({
    name: 'build',
    description:
      "Builds the scenes' artifacts for each platform, and writes the index. It runs no scene.",
    input: { scenes: SCENES, platforms: RUN_INPUTS.platforms },
    isReadOnly: true,
    async run(input, call) {
      const built = await buildScenes({ ...input, ...call });
      // The artifacts are there even if the project has no TypeScript to index it with.
      return index({ scenes: input.scenes, ...call }).then(
        (summary) => ({ ...built, index: summary }),
        (error: unknown) => ({ ...built, exitCode: 3, index: { error: messageOf(error) } }),
      );
    },
  }),
  defineTool({
    name: 'export',
    description:
      "Copies a scene's artifact to .samesim/export, for release. It is refused with a hole or a debug probe. It verifies nothing.",
    input: {
      scene: SCENE,
      platform: optional(z.string(), 'Default: chromium, or native for a native scene'),
    },
    isReadOnly: false,
    run: (input, call) => exportScene({ ...input, ...call }),
  }),
  defineTool({
    name: 'fmt',
    description:
      "Formats files with the project's own Prettier. Baselines and reports are left alone.",
    input: {
      files: optional(
        z.array(z.string()).check(z.minLength(1)),
        'Files or folders. Default: the whole project',
      ),
      check: optional(z.boolean(), 'true only names the files that are not formatted'),
    },
    isReadOnly: false,
    run: async (input, { cwd, config, signal }) =>
      format(await openProject({ cwd, config }), input, signal),
  }),
  defineTool({
    name: 'test',
    description: "Runs the project's own test script, and gives the counts and each failure.",
    input: {},
    isReadOnly: false,
    run: async (_, { cwd, config, signal }) =>
      runTestScript(await openProject({ cwd, config }), signal),
  }),
];
