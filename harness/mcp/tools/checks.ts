import * as z from 'zod/mini';
import { doctor } from '../../api/doctor.ts';
import { explain } from '../../api/explain.ts';
import { list } from '../../api/list.ts';
import { rebaseline } from '../../api/rebaseline.ts';
import { sanity, verify } from '../../api/verify.ts';
import { compactExplanation, compactReport } from '../compact.ts';
import { defineTool, optional, required } from '../tool.ts';
import { BASELINE, RUN_INPUTS, SCENE, SCENES, SUBSTITUTE_INPUTS } from './inputs.ts';

export const CHECK_TOOLS = [
  defineTool({
    name: 'verify',
    description:
      'Runs scenes on each platform, and compares the runs with each other and with the baselines.',
    input: { scenes: SCENES, ...RUN_INPUTS, ...SUBSTITUTE_INPUTS, baseline: BASELINE },
    isReadOnly: true,
    run: async (input, call) => compactReport(await verify({ ...input, ...call })),
  }),
  defineTool({
    name: 'sanity',
    description:
      'The quick check after an edit: two runs of each scene must agree. It looks at no baseline.',
    input: { scenes: SCENES, ...RUN_INPUTS, ...SUBSTITUTE_INPUTS },
    isReadOnly: true,
    run: async (input, call) => compactReport(await sanity({ ...input, ...call })),
  }),
  defineTool({
    name: 'explain',
    description:
      "Finds the step, value and cause of a scene's difference. divergence.origin.site and divergence.cause.site are file:line.",
    input: {
      scene: SCENE,
      against: optional(z.string(), 'A git revision to compare the working tree with'),
      ...RUN_INPUTS,
      ...SUBSTITUTE_INPUTS,
      baseline: BASELINE,
    },
    isReadOnly: true,
    run: async (input, call) => compactExplanation(await explain({ ...input, ...call })),
  }),
  defineTool({
    name: 'list',
    description: 'Lists the scenes, with their steps, holes and baselines. It runs none.',
    input: { scenes: SCENES },
    isReadOnly: true,
    run: (input, call) => list({ ...input, ...call }),
  }),
  defineTool({
    name: 'doctor',
    description: 'Says which platforms work on this machine, and how to get the others.',
    input: { platforms: RUN_INPUTS.platforms },
    isReadOnly: true,
    run: (input, call) => doctor({ ...input, ...call }),
  }),
];

export const rebaselineTool = defineTool({
  name: 'rebaseline',
  description:
    "Stores the scenes' results as their baselines. Only for a change that the user meant: never to make a difference go away.",
  input: {
    reason: required(z.string(), 'What changed and why. The baseline keeps it'),
    scenes: SCENES,
    ...RUN_INPUTS,
  },
  isReadOnly: false,
  async run(input, call) {
    const report = await rebaseline({ ...input, ...call });
    return { ...compactReport(report), baselines: report.baselines };
  },
});
