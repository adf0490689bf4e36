import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { POWER_GLOBAL } from '../../probe/taps/functions.ts';
import { findGuiltyCall } from './fed-call.ts';
import type { Inquiry, ProvenCause } from './inquiry.ts';

/** An operator cannot be tapped, so this builds the scene with a call in place of each `**`. */
export async function findGuiltyPower(inquiry: Inquiry): Promise<ProvenCause | undefined> {
  const { lab, sides, ruledOut } = inquiry;
  const { folder, nodeEntry, browserEntry } = sides[0].scene.bundle;
  const isUsed = [nodeEntry, browserEntry].some((entry) => /\s\*\*=?\s/.test(readFileSync(join(folder, entry), 'utf8')));
  if (!isUsed) return void ruledOut.push('the ** operator: not used');
  return lab.withBuild(sides, replacePower(`globalThis.${POWER_GLOBAL}`), (otherLab, otherSides) => (
    findGuiltyCall({ ...inquiry, lab: otherLab, sides: otherSides }, ['math'], 'the ** operator')
  ));
}

/** Makes every `**` a call of `functionSource`. */
export function replacePower(functionSource: string): (options: BuildOptions) => BuildOptions {
  // esbuild declares its stand-in on a line of its own, so the source map still holds.
  const plugin: Plugin = {
    name: 'samesim-power',
    setup: (build) => build.onEnd(({ outputFiles = [] }) => {
      for (const file of outputFiles.filter(({ path }) => path.endsWith('.mjs'))) {
        file.contents = Buffer.from(file.text.replace(/^(var __pow\d* = )Math\.pow;$/m, `$1${functionSource};`));
      }
    }),
  };
  return (options) => ({ ...options, supported: { 'exponent-operator': false }, plugins: [...options.plugins ?? [], plugin] });
}
