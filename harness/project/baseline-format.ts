import * as z from 'zod/mini';
import { UsageError } from '../contract/errors.ts';
import type { Layout } from '../contract/scene.ts';
import type { Stamp, StoredReading } from '../contract/stamp.ts';
import { checkFormat, parseWith } from '../system/json-file.ts';

const BASELINE_FORMAT = 1;

export interface Baseline {
  format: number;
  reason: string;
  /** The platforms that agreed on it. */
  platforms: string[];
  layout: Layout;
  stamps: BaselineStamp[];
}

export interface BaselineStamp {
  step: number;
  digest: string;
  entities: number;
  /** The digest of `state()`, if the scene has it. It is exact in every layout. */
  state?: string;
  /** Left out for the layout `mm`, whose trail is exact. */
  trail?: string;
  readings: Record<string, StoredReading>;
}

/** @internal Users do not install zod, so no published type may name it. */
export const hashSchema = z
  .string()
  .check(z.regex(/^[0-9a-f]{16}$/i, 'expected 16 hex digits'), z.toLowerCase());

/** @internal A record schema would drop a reading named __proto__. */
export const readingsSchema = z.custom<Record<string, StoredReading>>(
  (value) =>
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    Object.values(value).every(isStoredReading),
  'expected an object of numbers, bigints such as "7n", and "-0"',
);

const count = z.int().check(z.gte(0));

const baselineSchema = z.strictObject({
  format: z.int(),
  reason: z.string(),
  platforms: z.array(z.string()).check(z.minLength(1)),
  layout: z.enum(['f32', 'f64', 'fixed', 'mm']),
  stamps: z
    .array(
      z.strictObject({
        step: count,
        digest: hashSchema,
        entities: count,
        state: z.optional(hashSchema),
        trail: z.optional(hashSchema),
        readings: readingsSchema,
      }),
    )
    .check(z.minLength(1)),
});

export function parseBaseline(data: unknown, label: string, fix: string): Baseline {
  checkFormat(data, label, BASELINE_FORMAT, fix);
  const baseline = parseWith(baselineSchema, data, label, fix);
  baseline.stamps.forEach(({ step, trail }, index) => {
    if (trail === undefined && baseline.layout !== 'mm')
      throw new UsageError(`${label}: the stamp at step ${step} has no trail. ${fix}`);
    if (step <= (baseline.stamps[index - 1]?.step ?? -1))
      throw new UsageError(`${label}: the stamp at step ${step} is out of order. ${fix}`);
  });
  return baseline;
}

export function createBaseline(
  layout: Layout,
  stamps: readonly Stamp[],
  platforms: readonly string[],
  reason: string,
): Baseline {
  return {
    format: BASELINE_FORMAT,
    reason,
    platforms: [...new Set(platforms)].sort(),
    layout,
    stamps: stamps.map(({ step, digest, entities, state, trail, readings }) => ({
      step,
      digest,
      entities,
      ...(state !== undefined && { state }),
      ...(layout !== 'mm' && { trail }),
      readings,
    })),
  };
}

function isStoredReading(value: unknown): boolean {
  return typeof value === 'number' || (typeof value === 'string' && /^(-0|-?\d+n)$/.test(value));
}
