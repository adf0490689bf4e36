// Records the repository's replays again, through the play page: npx tsx scripts/play/record.ts
import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Scene } from 'samesim';
import { downloadReplay, fly, withPlayPage } from './drive.ts';
import { PILOTS } from './pilots.ts';

for (const [name, pilot] of Object.entries(PILOTS)) {
  await withPlayPage(name, async (page, served) => {
    const sceneUrl = pathToFileURL(served.scene.path);
    const {
      default: { steps, replay },
    } = (await import(sceneUrl.href)) as { default: Scene };
    if (replay === undefined) throw new Error(`${name} has a pilot and no replay`);
    const lastStep = Math.max(...steps);
    await fly(page, pilot, lastStep);
    await writeFile(new URL(replay, sceneUrl), await downloadReplay(page, served));
    console.log(`Recorded ${lastStep} steps of ${name}.`);
  });
}
