import { lastStepOf, type SceneDefinition } from '../contract/definition.ts';
import { LIMITS } from '../contract/limits.ts';
import type { Scene } from '../contract/scene.ts';
import { formatMebibytes, show } from '../system/words.ts';
import { DefinitionError } from './errors.ts';
import { toJson } from './json.ts';
import { SeededRandom } from './random.ts';
import type { RunTracker } from './tracker.ts';

const DEEPEST_INPUT = 100;

/** One game's inputs from the scene's generator, as the lines of a replay. */
export function makeInputs(
  scene: Scene,
  seed: number,
  definition: SceneDefinition,
  tracker: RunTracker,
): string {
  const source = new SeededRandom(seed);
  const random = (): number => source.fraction();
  const lines: string[] = [];
  let length = 0;
  for (let step = 1; step <= lastStepOf(definition); step++) {
    tracker.enter('inputs()', step);
    const input = scene.inputs?.(random, step);
    const flaw = findFlaw(input, 0);
    if (flaw !== undefined) {
      throw new DefinitionError(
        `at step ${step}, inputs() gave ${flaw}, which a replay cannot hold. Return plain JSON, or null for no input.`,
      );
    }
    const line = toJson(input);
    lines.push(line);
    length += line.length + 1;
    if (length > LIMITS.replayBytes) {
      throw new DefinitionError(
        `by step ${step}, inputs() has passed a replay's limit of ${formatMebibytes(LIMITS.replayBytes)}. Return less.`,
      );
    }
  }
  return lines.join('\n');
}

/** What JSON would change in silence. A key that is undefined reads the same when it is gone. */
function findFlaw(value: unknown, depth: number): string | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined;
  if (typeof value !== 'object') return Number.isFinite(value) ? undefined : show(value);
  if (depth > DEEPEST_INPUT) return `a cycle, or data more than ${DEEPEST_INPUT} levels deep`;
  const isList = Array.isArray(value);
  const prototype: unknown = Object.getPrototypeOf(value);
  if (!isList && prototype !== Object.prototype && prototype !== null) return show(value);
  for (const member of isList ? (value as unknown[]) : Object.values(value)) {
    const flaw = member === undefined && !isList ? undefined : findFlaw(member, depth + 1);
    if (flaw !== undefined) return flaw;
  }
  return undefined;
}
