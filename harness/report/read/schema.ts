// The evidence in a report. Verdicts are not read, because they are judged again.
import * as z from 'zod/mini';
import { MOST_SHARDS } from '../../judge/merge/shard.ts';
import { VARIATION_NAMES } from '../../contract/scene.ts';
import { hashSchema, readingsSchema } from '../../project/baseline-format.ts';

const text = z.string();
const texts = z.array(text);
const count = z.int().check(z.gte(0));
const variation = z.enum(VARIATION_NAMES);
const platforms = texts.check(z.minLength(1));

const stamp = z.object({
  step: count,
  digest: text,
  entities: count,
  skipped: count,
  state: z.optional(hashSchema),
  trail: hashSchema,
  readings: readingsSchema,
});

const failure = z.looseObject({
  kind: z.enum(['rule', 'crash', 'hang', 'platform', 'unapplied']),
  message: text,
  step: z.optional(count),
  stack: z.optional(texts),
  output: z.optional(text),
  stepTrails: z.optional(text),
  remedy: z.optional(text),
});

// A report must not be able to name a file outside its own captures.
const captureFile = text.check(
  z.regex(/^captures\/[^/\\:\0]+\.png$/, 'expected captures/NAME.png'),
);

const run = z
  .looseObject({
    platform: text,
    variation: z.enum(['plain', ...VARIATION_NAMES]),
    case: z.optional(text),
    identity: z.looseObject({
      platform: text,
      os: text,
      arch: text,
      runtime: text,
      emulated: z.optional(text),
      details: z.optional(z.record(text, text)),
    }),
    durationMs: z.number(),
    stamps: z.array(stamp),
    trail: z.optional(hashSchema),
    idTrail: z.optional(text),
    notices: z.optional(texts),
    restoreMismatchStep: z.optional(count),
    failure: z.optional(failure),
    captures: z.optional(z.array(z.object({ step: count, file: captureFile }))),
  })
  .check(
    z.refine(
      ({ failure: failed, trail, stamps }) =>
        failed !== undefined || (trail !== undefined && stamps.length > 0),
      'expected a run with stamps and a trail, or with a failure',
    ),
  );

const notRun = z.object({
  platform: z.optional(text),
  machine: z.optional(text),
  variation: z.optional(variation),
  case: z.optional(text),
  baseline: z.optional(z.literal(true)),
  isNotForScene: z.optional(z.literal(true)),
  isSceneAtFault: z.optional(z.literal(true)),
  reason: text,
  remedy: z.optional(text),
  next: z.optional(text),
});

const scene = z
  .looseObject({
    name: text,
    file: text,
    bundleHash: text,
    sourceHash: z.optional(text),
    programHashes: z.optional(z.record(text, text)),
    buildDifference: z.optional(text),
    buildNotices: z.optional(texts),
    unusable: z.optional(text),
    layout: z.optional(z.enum(['f32', 'f64', 'fixed', 'mm'])),
    printsStamps: z.optional(z.literal(true)),
    holes: texts,
    platforms,
    requiredVariations: z.array(variation),
    askedCases: z.optional(z.array(z.object({ variation, case: text }))),
    runs: z.array(run),
    notRun: z.array(notRun),
    missingReports: z.optional(z.array(z.object({ message: text, next: text }))),
    /** The reader of baselines checks it. */
    baseline: z.optional(z.unknown()),
    stepTrails: z.record(text, text),
    idTrails: z.optional(z.record(text, text)),
  })
  .check(
    z.superRefine(({ printsStamps, runs }, context) => {
      // Only a program's own digests may be any text.
      for (const [runIndex, { stamps }] of printsStamps ? [] : runs.entries()) {
        const index = stamps.findIndex(({ digest }) => !hashSchema.safeParse(digest).success);
        if (index === -1) continue;
        context.addIssue({
          code: 'custom',
          path: ['runs', runIndex, 'stamps', index, 'digest'],
          input: stamps[index]?.digest,
          message: 'expected 16 hex digits',
        });
      }
    }),
  );

const sceneInScope = z.object({
  name: text,
  file: text,
  codeHash: z.optional(text),
  sourceHash: z.optional(text),
  baselineHash: z.optional(text),
});

const shardNumber = z.int().check(z.gte(1), z.lte(MOST_SHARDS));

export const reportSchema = z.object({
  command: z.enum(['verify', 'merge']),
  samesim: text,
  startedAt: z.iso.datetime(),
  durationMs: z.number(),
  settings: z.object({
    platforms,
    variations: z.array(variation),
    namedVariations: z.array(variation),
    needsAnyVariation: z.optional(z.literal(true)),
    repeat: z.optional(count),
    seed: count,
    baseline: z.boolean(),
    config: z.optional(text),
    sceneSeed: z.optional(z.int()),
    replay: z.optional(text),
  }),
  scope: z.object({
    scenes: z.array(sceneInScope).check(z.minLength(1)),
    projectSceneCount: count,
  }),
  origin: z.optional(
    z.object({
      os: text,
      arch: text,
      node: text,
      configuredPlatforms: platforms,
      askedVariations: z.optional(texts),
      shard: z.optional(
        z
          .object({ index: shardNumber, count: shardNumber })
          .check(
            z.refine((shard) => shard.index <= shard.count, 'expected an index up to the count'),
          ),
      ),
    }),
  ),
  orphanBaselines: texts,
  scenes: z.array(scene),
});
