import { replace } from '../../harness/probe/ambient.ts';
import { readAsset, type LocalArtifact } from './surroundings.ts';

const SCRIPT = /\.[cm]?js$/;

/**
 * Node has no `navigator` before version 21, so the cores variation would have nothing to change.
 * Libraries take one for a sign of a browser, so only a scene that may ask it for the cores gets
 * one, and it looks like that of later versions.
 */
export function offerNavigator(artifact: LocalArtifact): void {
  if ('navigator' in globalThis) return;
  const asksForCores = artifact.files.some(
    (file) =>
      SCRIPT.test(file) &&
      readAsset({ file, contentType: 'text/javascript' }, artifact).includes('hardwareConcurrency'),
  );
  if (!asksForCores) return;
  const language = new Intl.DateTimeFormat().resolvedOptions().locale;
  replace(globalThis, 'navigator', {
    userAgent: `Node.js/${parseInt(process.versions.node)}`,
    platform: process.platform,
    language,
    languages: [language],
  });
}
