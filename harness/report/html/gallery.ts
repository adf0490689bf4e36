import { LIMITS } from '../../contract/limits.ts';
import { identityLabel } from '../../judge/runs.ts';
import type { SceneReport } from '../../judge/verdict.ts';
import { groupBy } from '../../system/lists.ts';
import { formatMebibytes } from '../../system/words.ts';
import { readCapture } from '../captures.ts';
import { markup, verbatim, type Content, type Markup } from '../markup.ts';

export type Gallery = (scene: SceneReport) => Content;

/** Embeds scenes' captures in the order asked for, until the page's allowance is spent. */
export function createGallery(folder: string): Gallery {
  let bytesLeft: number = LIMITS.pageCaptureBytes;
  const picture = (file: string, description: string): Markup => {
    const bytes = readCapture(folder, file);
    if (!bytes) return markup`<p class="absent">The capture was not found beside its report.</p>`;
    if (bytes.length > bytesLeft) {
      return markup`<p class="absent">A page holds ${formatMebibytes(LIMITS.pageCaptureBytes)} of captures. This one is in ${file}.</p>`;
    }
    bytesLeft -= bytes.length;
    return markup`<img loading="lazy" alt="${description}" src="data:image/png;base64,${verbatim(bytes.toString('base64'))}">`;
  };
  return ({ name, runs }) => {
    const all = runs.flatMap((run) =>
      (run.captures ?? []).map((capture) => ({ ...capture, where: identityLabel(run, runs) })),
    );
    const figures = groupBy(all, ({ file }) => file)
      .sort(([a], [b]) => a.step - b.step)
      .map((same) => {
        const [{ file, step }] = same;
        const caption = `step ${step} on ${[...new Set(same.map(({ where }) => where))].join(', ')}`;
        return markup`<figure>${picture(file, `${name} at ${caption}`)}<figcaption>${caption}</figcaption></figure>`;
      });
    return figures.length > 0 && markup`<h3>Captures</h3><div class="captures">${figures}</div>`;
  };
}
