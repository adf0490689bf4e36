import type { ModuleArtifact, Target } from '../harness/contract/artifact.ts';
import { artifactFor, type PreparedScene } from '../harness/session/prepare.ts';

/** This repository's scenes are all JavaScript. */
export function moduleOf({ name, build }: PreparedScene, target: Target): ModuleArtifact {
  const artifact = artifactFor(build, target);
  if (artifact.kind !== 'module') throw new Error(`${name} is not a JavaScript scene`);
  return artifact;
}
