import { originalPositionFor, TraceMap, traceSegment } from '@jridgewell/trace-mapping';
import { UsageError } from '../../contract/errors.ts';
import { shortenSourcePath } from '../source-map.ts';
import { decodeBytes } from './hash-code.ts';

/** Vite and its like fill these in. esbuild leaves them undefined, so code with a fallback would run as nobody ships it. */
const FILLED_IN = /import\.meta\??\.(?:env|glob)\b|import\.meta\??\.?\["(?:env|glob)"\]/g;

/** Refuses a scene whose own code reads one of them. Libraries often do so to choose their warnings, and get a notice. */
export function checkBundlerFeatures(
  sceneFile: string,
  bytes: string,
  sourceMap: Buffer,
): string[] {
  if (bytes.search(FILLED_IN) === -1) return [];
  let map: TraceMap | undefined;
  const notices = decodeBytes(bytes)
    .split('\n')
    .flatMap((text, line) =>
      [...text.matchAll(FILLED_IN)].flatMap(({ 0: feature, index: column }) => {
        map ??= new TraceMap(sourceMap.toString());
        // Code has a mapping of its own, and the inside of a string has none.
        if (traceSegment(map, line, column)?.[0] !== column) return [];
        const { source, line: sourceLine } = originalPositionFor(map, { line: line + 1, column });
        const use = `${shortenSourcePath(source ?? sceneFile)}:${sourceLine} reads ${feature}, which Vite fills in and this build leaves undefined`;
        if (source?.includes('node_modules/')) return use;
        throw new UsageError(
          `${sceneFile} would not run as it ships: ${use}. Hand the value to the sim through the scene's params.`,
        );
      }),
    );
  return [...new Set(notices)];
}
