import type * as Api from '../api/index-queries.ts';
import { UsageError } from '../contract/errors.ts';
import { suggest } from '../system/spelling.ts';
import { defineCommand } from './command.ts';
import { numberFlag, SESSION_FLAGS } from './flags.ts';

const QUERIES = ['find', 'holes', 'debt', 'probes', 'graph', 'tags', 'pipeline'];

export const indexCommand = defineCommand({
  name: 'index',
  operands: '[query]',
  summary:
    'Index the code that the scenes reach, or query it: find WORDS, graph NAME, tags [TAG], or holes, debt, probes or pipeline [scene...]',
  flags: { limit: numberFlag('The most matches that find gives (default: 10)'), ...SESSION_FLAGS },
  async run({ operands: [query, ...words], flags: { limit }, options }, terminal) {
    refuseWrongCall(query, words, limit);
    const api = await import('../api/index-queries.ts');
    const format = await import('./index-answers.ts');
    const print = async <Answer extends Api.IndexAnswer>(
      asking: Promise<Answer>,
      linesOf: (answer: Answer) => string[],
    ): Promise<number> => {
      terminal.print(await asking, (answer) => format.withNotices(linesOf(answer), answer));
      return 0;
    };
    const ofScenes = { ...options, scenes: words };
    const [word] = words;
    switch (query) {
      case 'find':
        return print(api.indexFind({ ...options, query: words.join(' '), limit }), format.matches);
      case 'holes':
        return print(api.indexHoles(ofScenes), format.holes);
      case 'debt':
        return print(api.indexDebt(ofScenes), format.debts);
      case 'probes':
        return print(api.indexProbes(ofScenes), format.probes);
      case 'graph':
        return print(api.indexGraph({ ...options, name: word ?? '' }), format.graph);
      case 'tags':
        return print(api.indexTags({ ...options, tag: word }), format.tags);
      case 'pipeline':
        return print(api.indexPipeline(ofScenes), format.pipelines);
      default:
        return print(api.index(options), format.summary);
    }
  },
});

function refuseWrongCall(query: string | undefined, words: string[], limit?: number): void {
  if (query !== undefined && !QUERIES.includes(query))
    throw new UsageError(`Unknown query ${JSON.stringify(query)}. ${suggest(query, QUERIES)}`);
  if (limit !== undefined && query !== 'find')
    throw new UsageError('--limit is only for `samesim index find`. Leave it out.');
  if (query === 'find' && words.length === 0)
    throw new UsageError('find needs something to look for: `npx samesim index find clamp`.');
  if (query === 'graph' && words.length !== 1)
    throw new UsageError('graph takes one name: `npx samesim index graph World.step`.');
  if (query === 'tags' && words.length > 1)
    throw new UsageError('tags takes one tag, or none for all: `npx samesim index tags`.');
}
