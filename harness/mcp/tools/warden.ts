import * as z from 'zod/mini';
import {
  indexDebt,
  indexFind,
  indexGraph,
  indexHoles,
  indexPipeline,
  indexProbes,
  indexTags,
} from '../../api/index-queries.ts';
import { defineTool, optional, required } from '../tool.ts';
import { SCENES } from './inputs.ts';

export const WARDEN_TOOLS = [
  defineTool({
    name: 'warden_find',
    description:
      'Does a helper like this exist already? Ask before writing one. The best match comes first.',
    input: {
      query: required(z.string(), 'A name, some words or a signature'),
      limit: optional(z.int(), 'Default: 10'),
      scenes: SCENES,
    },
    isReadOnly: true,
    run: (input, call) => indexFind({ ...input, ...call }),
  }),
  defineTool({
    name: 'warden_holes',
    description: 'Lists every open stub in the code that the scenes reach.',
    input: { scenes: SCENES },
    isReadOnly: true,
    run: (input, call) => indexHoles({ ...input, ...call }),
  }),
  defineTool({
    name: 'warden_debt',
    description: 'Lists every to-do, with its window.',
    input: { scenes: SCENES },
    isReadOnly: true,
    run: (input, call) => indexDebt({ ...input, ...call }),
  }),
  defineTool({
    name: 'warden_probes',
    description: 'Lists every debug probe that is left in the code.',
    input: { scenes: SCENES },
    isReadOnly: true,
    run: (input, call) => indexProbes({ ...input, ...call }),
  }),
  defineTool({
    name: 'warden_graph',
    description: 'Says what a declaration calls, and what calls it.',
    input: {
      name: required(z.string(), "A declaration's name or id, a file, or such as Math.sin"),
      scenes: SCENES,
    },
    isReadOnly: true,
    run: (input, call) => indexGraph({ ...input, ...call }),
  }),
  defineTool({
    name: 'warden_tags',
    description: 'Lists the declarations that have a @gtag in their doc comment.',
    input: { tag: optional(z.string(), 'Default: every tag'), scenes: SCENES },
    isReadOnly: true,
    run: (input, call) => indexTags({ ...input, ...call }),
  }),
  defineTool({
    name: 'warden_pipeline',
    description: "Gives each scene's flattened order, and who emits and consumes each signal.",
    input: { scenes: SCENES },
    isReadOnly: true,
    run: (input, call) => indexPipeline({ ...input, ...call }),
  }),
];
