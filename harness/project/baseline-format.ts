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
  /** The stamps are the program's own, and their digests are any text. */
  printsStamps?: true;
  stamps: BaselineStamp[];
}

export interface BaselineStamp {
  step: number;
  digest: string;
  entities: number;
  /** The digest of `state()`, if the scene has it. It is exact in every layout. */
  state?: string;
  /** Left out for the layout `mm`, whose trail is exact, and for a program's own stamps. */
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

const stampSchema = z.strictObject({
  step: count,
  digest: hashSchema,
  entities: count,
  state: z.optional(hashSchema),
  trail: z.optional(hashSchema),
  readings: readingsSchema,
});

const baselineSchema = z.strictObject({
  format: z.int(),
  reason: z.string(),
  platforms: z.array(z.string()).check(z.minLength(1)),
  layout: z.enum(['f32', 'f64', 'fixed', 'mm']),
  stamps: z.array(stampSchema).check(z.minLength(1)),
});

const printedBaselineSchema = z.extend(baselineSchema, {
  printsStamps: z.literal(true),
  stamps: z.array(z.extend(stampSchema, { digest: z.string() })).check(z.minLength(1)),
});

export function hasTrails({
  layout,
  printsStamps,
}: Pick<Baseline, 'layout' | 'printsStamps'>): boolean {
  return layout !== 'mm' && !printsStamps;
}

export function parseBaseline(data: unknown, label: string, fix: string): Baseline {
  checkFormat(data, label, BASELINE_FORMAT, fix);
  const isPrinted = typeof data === 'object' && data !== null && 'printsStamps' in data;
  const baseline: Baseline = parseWith(
    isPrinted ? printedBaselineSchema : baselineSchema,
    data,
    label,
    fix,
  );
  baseline.stamps.forEach(({ step, trail }, index) => {
    if (trail === undefined && hasTrails(baseline))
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
  printsStamps?: true,
): Baseline {
  return {
    format: BASELINE_FORMAT,
    reason,
    platforms: [...new Set(platforms)].sort(),
    layout,
    ...(printsStamps && { printsStamps }),
    stamps: stamps.map(({ step, digest, entities, state, trail, readings }) => ({
      step,
      digest,
      entities,
      ...(state !== undefined && { state }),
      ...(hasTrails({ layout, printsStamps }) && { trail }),
      readings,
    })),
  };
}

function isStoredReading(value: unknown): boolean {
  return typeof value === 'number' || (typeof value === 'string' && /^(-0|-?\d+n)$/.test(value));
}
