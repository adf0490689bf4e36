import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SceneFile } from '../project/scenes.ts';

/** The contract's own check value: one entity at (N, 0, 0) with the reading hp: 10. */
const SOURCE = `export default { steps: [1], create() {
  let x = 0;
  return { step() { x++; }, transforms(out) { out.add(0, x, 0, 0, 0, 0, 0, 1); }, readings: () => ({ hp: 10 }) };
} };`;

export const CHECK_STAMP = { digest: '932d5b0c57dcba74', trail: '5df53955db800f28' };

/** Writes the scene that `doctor` runs. */
export function writeCheckScene(folder: string): SceneFile {
  const file = 'doctor.scene.js';
  writeFileSync(join(folder, file), SOURCE);
  return { name: 'doctor', path: join(folder, file), file };
}
