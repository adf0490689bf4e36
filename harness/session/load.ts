// Reads a scene's definition. That takes a platform, since scene code never runs in this process.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Build } from '../build/builder.ts';
import type { Artifact } from '../contract/artifact.ts';
import { PlatformError, UsageError } from '../contract/errors.ts';
import { DESKTOP } from '../contract/platform.ts';
import type { RunSpec } from '../contract/run.ts';
import type { Failure } from '../judge/evidence.ts';
import { unique } from '../system/lists.ts';
import type { Outcome } from './session.ts';

/** The desktop of scenes that need a DOM. */
export const DOM_DESKTOP = 'chromium';
const NAMES_DOM_DESKTOP = /\bdesktop["'`]?\s*:\s*["'`]chromium["'`]/;
const LACKS_DOM =
  /\b(window|document|navigator|self|location|screen|localStorage|Image|HTML\w+|\w*Element)\b is not defined/;
const DOM_REMEDY = "If the sim needs a DOM, add desktop: 'chromium' to the scene.";
const LACKS_FRAMES = /\brequestAnimationFrame is not (defined|a function)/;
const FRAMES_REMEDY = "If the game runs its own loop, add time: 'virtual' to the scene.";

/** Has a platform load the scene's own module. */
export type Load = (spec: RunSpec, bundle: Build) => Promise<Outcome>;

export interface Loading extends Pick<Outcome, 'definition' | 'failure' | 'unusable'> {
  /** The desktop of a JavaScript scene with this definition, or else the platform on which it did not load. */
  desktop: string;
}

export async function loadScene(bundle: Build, load: Load): Promise<Loading> {
  const forBrowsers = bundle.artifacts.get('browser');
  // A game that needs a DOM may not even load on Node, so its text must tell where to ask.
  if (forBrowsers && namesDomDesktop(forBrowsers)) {
    const inPage = await load({ platform: DOM_DESKTOP, artifact: forBrowsers }, bundle).catch(
      describeAbsence,
    );
    if (!inPage.definition || inPage.definition.desktop) return { ...inPage, desktop: DOM_DESKTOP };
  }
  const forNode = bundle.artifacts.get('node');
  if (!forNode)
    throw new UsageError(
      `${bundle.failures.get('node')?.reason} It builds for browsers. ${DOM_REMEDY}`,
    );
  const onNode = await load({ platform: DESKTOP, artifact: forNode }, bundle);
  return { ...onNode, desktop: onNode.definition?.desktop ?? DESKTOP };
}

function describeAbsence(error: unknown): Omit<Loading, 'desktop'> {
  if (!(error instanceof PlatformError)) throw error;
  return { failure: { kind: 'platform', message: error.message, remedy: error.remedy } };
}

/** Adds the way out to a failure that comes from Node's having no DOM. */
export function withDomRemedy(failure: Failure): Failure {
  if (LACKS_FRAMES.test(failure.message)) return { ...failure, remedy: FRAMES_REMEDY };
  return LACKS_DOM.test(failure.message)
    ? { ...failure, remedy: failure.remedy ?? DOM_REMEDY }
    : failure;
}

function namesDomDesktop(artifact: Artifact): boolean {
  if (artifact.kind !== 'module') return false;
  // A bundler may move the scene's own code out of the entry.
  return unique([artifact.entry, ...artifact.mappedFiles]).some((file) => {
    const code = readFileSync(join(artifact.folder, file));
    // Decoding megabytes as UTF-8 is slow, and the pattern is ASCII.
    return code.includes(DOM_DESKTOP) && NAMES_DOM_DESKTOP.test(code.toString('latin1'));
  });
}
