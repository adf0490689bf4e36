// How one side of a native scene is built, and the same side with another program.
import type { ProgramArtifact } from '../../contract/artifact.ts';
import { PlatformError } from '../../contract/errors.ts';
import { withoutLabel } from '../../contract/platform.ts';
import type { Inquiry } from '../experiments/experiment.ts';
import { artifactOf, withArtifact, type Side } from '../lab.ts';

export const NO_CONTRACTION = '-ffp-contract=off';

export function isBetweenBuilds({ verdict, sides: [a, b] }: Inquiry): boolean {
  return (
    verdict === 'diverged' &&
    a.scene.definition.native !== undefined &&
    a.scene.targets.get(a.platform) !== b.scene.targets.get(b.platform)
  );
}

/** Undefined for WASM. */
export function programOf(side: Side): ProgramArtifact | undefined {
  const artifact = artifactOf(side);
  return artifact.kind === 'program' ? artifact : undefined;
}

/** The compiler whose libraries this side's program can load, if it runs on this machine. */
export function compilerFor({ platform }: Side): string | undefined {
  if (withoutLabel(platform) === 'native') return 'cc';
  if (withoutLabel(platform) !== 'native-arm64') return undefined;
  return process.arch === 'arm64' ? 'cc' : 'aarch64-linux-gnu-gcc';
}

export function commandsOf({ scene: { definition, targets }, platform }: Side): string[][] {
  const [, target] =
    Object.entries(definition.native?.targets ?? {}).find(
      ([name]) => name === targets.get(platform),
    ) ?? [];
  return target?.build ?? [];
}

export function takesFlags(side: Side): boolean {
  return commandsOf(side)
    .flat()
    .some((word) => word.includes('{flags}'));
}

/** What would let an experiment hand its flags to these sides' compilers. */
export function adviseOnFlags(sides: readonly Side[]): string {
  const unbuilt = sides.filter((side) => commandsOf(side).length === 0).map(({ label }) => label);
  return unbuilt.length > 0
    ? `Give ${unbuilt.join(' and ')} a build, with {flags} among the compiler's flags`
    : "Put {flags} among the compiler's flags";
}

export function withProgram(
  side: Side,
  { file, env }: Partial<Pick<ProgramArtifact, 'file' | 'env'>>,
): Side {
  const program = programOf(side);
  if (!program) throw new Error(`${side.label} runs no program`);
  return withArtifact(side, {
    ...program,
    file: file ?? program.file,
    env: { ...program.env, ...env },
  });
}

/** Why an experiment could not be made, and what would let it. Any other error is thrown on. */
export function describeObstacle(error: unknown): string {
  if (!(error instanceof PlatformError)) throw error;
  return [error.message, error.remedy].filter(Boolean).join('. ');
}
