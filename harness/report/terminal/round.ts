import { EXIT_CODES } from '../../judge/verdict.ts';
import { listSome, plural } from '../../system/words.ts';
import type { Report, Round } from '../report.ts';
import { countVerdicts } from '../words.ts';
import { formatReport } from './report.ts';
import { paintVerdict, printable, type Paint } from './style.ts';

/** What `--watch` prints after a check: the scenes that ran, and then how all of them stand. */
export function formatRound({ changed, ran, report, error }: Round, paint: Paint): string {
  const scenes = report?.scenes.filter(({ name }) => ran.includes(name)) ?? [];
  const parts = [
    changed.length > 0 ? paint('bold', printable(`Changed: ${listSome(changed)}`)) : '',
    report ? formatReport({ ...report, scenes }, paint) : '',
    error === undefined ? '' : `${paint('red', 'error')}: ${printable(error)}`,
    `${report ? describeStanding(report, paint) : 'Nothing is verified'}. Waiting for edits; Ctrl-C stops.`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function describeStanding({ scenes }: Report, paint: Paint): string {
  const counts = countVerdicts(scenes).map(({ verdict, count }) => {
    const names = scenes.filter((scene) => scene.verdict === verdict).map(({ name }) => name);
    const which = EXIT_CODES[verdict] === 0 ? '' : ` (${printable(listSome(names))})`;
    return `${count} ${paintVerdict(paint, verdict)}${which}`;
  });
  return `Watching ${plural(scenes.length, 'scene')}: ${counts.join(', ')}`;
}
