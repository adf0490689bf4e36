import * as z from 'zod/mini';
import { UsageError } from '../contract/errors.ts';
import { huntScene } from '../hunt/hunt-scene.ts';
import { parseShard, WHOLE } from '../judge/merge/shard.ts';
import type { HuntReport } from '../report/hunt-report.ts';
import { createHeader } from '../report/report.ts';
import { Session } from '../session/session.ts';
import { parseWith } from '../system/json-file.ts';
import { announcerFor, openScene } from './open.ts';
import type { SanityOptions } from './verify.ts';

const MINUTE_MS = 60_000;
const DEFAULT_BUDGET = { tries: 1000, minutes: 1 };
const LEAST_SHRINKING_MINUTES = 2;

export interface HuntOptions extends Omit<SanityOptions, 'scenes'> {
  scene: string;
  /** Games to try, over all the shards. With neither this nor `minutes`: 1,000 games or a minute. */
  tries?: number;
  /** No game starts after this long. Confirming and shrinking a find come on top. */
  minutes?: number;
  /** Such as `2/4`: plays only that share of the games. */
  shard?: string;
  /** Gives every game processes of its own, which is much slower. */
  fresh?: boolean;
}

const schema = z.object({
  // A game's number is mixed as 32 bits.
  tries: z.optional(z.int().check(z.gte(1), z.lte(1_000_000_000))),
  minutes: z.optional(z.number().check(z.gt(0))),
  fresh: z.optional(z.boolean()),
});

/** Plays a scene under many seeds and inputs, and shrinks the first game that shows a fault. */
export async function hunt({
  tries,
  minutes,
  shard: shardText,
  fresh,
  ...options
}: HuntOptions): Promise<HuntReport> {
  const startedAt = new Date();
  const startMs = performance.now();
  parseWith(schema, { tries, minutes, fresh }, 'Wrong option');
  const budget = tries === undefined && minutes === undefined ? DEFAULT_BUDGET : { tries, minutes };
  const shard = shardText === undefined ? undefined : parseShard(shardText);
  if (shard && (budget.tries ?? Infinity) < shard.count) {
    throw new UsageError(
      `--tries is ${budget.tries}, and counts the games of all ${shard.count} shards. Raise it.`,
    );
  }
  const { project, file } = await openScene('hunt', options);
  const scene = await Session.with(project, options, (session) =>
    huntScene(session, file, {
      tries: budget.tries ?? Infinity,
      endMs: startMs + (budget.minutes ?? Infinity) * MINUTE_MS,
      shard: shard ?? WHOLE,
      isFresh: fresh ?? false,
      shrinkingMs: Math.max(LEAST_SHRINKING_MINUTES, minutes ?? 0) * MINUTE_MS,
      tell: announcerFor(file, options),
    }),
  );
  const done = { scene: file.name, event: 'done', scenesDone: 1, sceneCount: 1 };
  options.onProgress?.({ ...done, isSceneDone: true });
  const { platforms, variations, seed, configArgument: config, substitutes } = project;
  const isShort = scene.findings.length > 0 || scene.games === 0;
  return {
    ...createHeader('hunt'),
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    exitCode: scene.found ? 1 : isShort ? 3 : 0,
    settings: { platforms, variations, seed, config, ...substitutes?.given, ...budget, shard },
    scenes: [scene],
  };
}
