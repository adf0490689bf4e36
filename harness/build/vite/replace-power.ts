import { withPowerFunction } from '../bundler.ts';
import type { Layout } from './layout.ts';

/** Puts a call in the place of each `**` that the minifier has left, and updates the maps. */
export async function replacePower(built: Layout, functionSource: string): Promise<Layout> {
  const { transform } = await import('esbuild');
  // A worker lacks the globals that an experiment gives to the scene.
  const power = `(${functionSource}) ?? ((base, exponent) => base ** exponent)`;
  const files = new Map(built.files);
  const sourceMaps = new Map(built.sourceMaps);
  for (const [file, bytes] of built.files) {
    const oldMap = built.sourceMaps.get(file);
    if (!oldMap || !bytes.includes('**')) continue;
    const mapUrl = `data:application/json;base64,${oldMap.toString('base64')}`;
    const { code, map } = await transform(`${bytes.toString()}\n//# sourceMappingURL=${mapUrl}`, {
      supported: { 'exponent-operator': false },
      sourcefile: file,
      sourcemap: 'external',
      sourcesContent: false,
    });
    files.set(file, withPowerFunction(code, power));
    sourceMaps.set(file, Buffer.from(map));
  }
  return { files, sourceMaps };
}
