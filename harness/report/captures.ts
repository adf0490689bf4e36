import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../contract/limits.ts';
import type { SceneEvidence } from '../judge/evidence.ts';
import { hashParts } from '../system/hash.ts';

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const CAPTURE_NAME = /\.\d+(\.[\da-f]{8})?\.png$/;

/**
 * Gives undefined if the file is gone or is no PNG. A capture is never evidence, so that is no
 * error.
 */
export function readCapture(folder: string, file: string): Buffer | undefined {
  try {
    const path = join(folder, file);
    const bytes = statSync(path).size <= LIMITS.reportBytes ? readFileSync(path) : undefined;
    return bytes?.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE) ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Renames the captures that lie in `folder` by their contents, so that two machines' cannot
 * collide, and adds them to `files`.
 */
export function adoptCaptures(
  scenes: readonly SceneEvidence[],
  folder: string,
  files: Map<string, Buffer>,
): SceneEvidence[] {
  const adopt = ({
    step,
    file,
  }: {
    step: number;
    file: string;
  }): { step: number; file: string } => {
    const bytes = readCapture(folder, file);
    const renamed = file.replace(
      /(\.\d+(\.[\da-f]{8})?)?\.png$/,
      `.${step}.${hashParts([bytes ?? 'missing']).slice(0, 8)}.png`,
    );
    if (bytes) files.set(renamed, bytes);
    return { step, file: renamed };
  };
  return scenes.map((scene) => ({
    ...scene,
    runs: scene.runs.map((run) =>
      run.captures ? { ...run, captures: run.captures.map(adopt) } : run,
    ),
  }));
}

export function removeStaleCaptures(folder: string, scenes: readonly SceneEvidence[]): void {
  if (!statSync(join(folder, 'captures'), { throwIfNoEntry: false })?.isDirectory()) return;
  const current = new Set(
    scenes.flatMap(({ runs }) =>
      runs.flatMap(({ captures = [] }) => captures.map(({ file }) => file.normalize())),
    ),
  );
  for (const name of readdirSync(join(folder, 'captures'))) {
    if (CAPTURE_NAME.test(name) && !current.has(`captures/${name.normalize()}`))
      rmSync(join(folder, 'captures', name), { force: true });
  }
}
