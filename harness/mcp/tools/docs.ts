import * as z from 'zod/mini';
import { readManual, searchManual } from '../manual.ts';
import { defineTool, optional, required } from '../tool.ts';

export const DOCS_TOOLS = [
  defineTool({
    name: 'docs_search',
    description: "Searches samesim's manual, and gives the best sections first.",
    input: { query: required(z.string().check(z.maxLength(1000)), 'A few words') },
    isReadOnly: true,
    run: ({ query }) => Promise.resolve({ results: searchManual(query) }),
  }),
  defineTool({
    name: 'docs_get',
    description: "Gives a page of samesim's manual, or one of its sections, as Markdown.",
    input: {
      page: required(z.string(), 'As docs_search gives it, such as reference/scenes'),
      section: optional(z.string(), 'A heading of that page'),
    },
    isReadOnly: true,
    run: ({ page, section }) => Promise.resolve(readManual(page, section)),
  }),
];
