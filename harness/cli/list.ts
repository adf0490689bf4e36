import type { SceneList } from '../api/list.ts';
import { formatTable, printable } from '../report/terminal/style.ts';
import { listSome } from '../system/words.ts';
import { defineCommand } from './command.ts';
import { SESSION_FLAGS } from './flags.ts';

export const listCommand = defineCommand({
  name: 'list',
  operands: '[scene...]',
  summary: 'List the scenes and their baselines',
  flags: SESSION_FLAGS,
  async run({ operands: scenes, options }, terminal) {
    const { list } = await import('../api/list.ts');
    terminal.print(await list({ ...options, scenes }), formatList);
    return 0;
  },
});

function formatList({ scenes, orphanBaselines }: SceneList): string {
  const table = formatTable(
    ['scene', 'file', 'layout', 'steps', 'notes', 'baseline'],
    scenes.map((scene) =>
      [
        scene.name,
        scene.file,
        scene.layout,
        listSome(scene.steps.map(String)),
        [
          ...(scene.replay ? ['replay'] : []),
          ...scene.variations,
          ...scene.holes.map((hole) => `hole: ${hole}`),
        ].join(', '),
        scene.baseline?.platforms.join(', ') ?? 'none',
      ].map(printable),
    ),
  );
  return orphanBaselines.length === 0
    ? table
    : `${table}\n${printable(`Baselines whose scene is gone: ${listSome(orphanBaselines)}`)}`;
}
