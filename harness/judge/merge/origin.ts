// Where a report came from, and what its run was asked for.
import type { Shard } from './shard.ts';

export interface Scope {
  /**
   * Every scene that was asked for, in all shards together. A shard hashes them all, since it
   * shares no scene with the others.
   */
  scenes: ({ name: string; file: string } & SceneHashes)[];
  projectSceneCount: number;
}

/** None of them depends on the line endings of text. */
export interface SceneHashes {
  /** Of the code and the assets. */
  codeHash?: string;
  /** Of the replay and the native sources too. Absent if the scene did not load. */
  sourceHash?: string;
  baselineHash?: string;
}

/** What `merge` needs to know of a run, beside its evidence. */
export interface Origin {
  /** Of the machine that ran the command, in Node's words. */
  os: string;
  arch: string;
  /** The version that ran the command. */
  node: string;
  /** What the config asks for, whatever `--platform` said. */
  configuredPlatforms: string[];
  /** As `--variation` or the config lists them, so with `all` not spelt out. */
  askedVariations?: string[];
  shard?: Shard;
}

export interface MergedFrom {
  expected: string[];
  reports: {
    file: string;
    machine: string;
    platforms: string[];
    shard?: Shard;
    startedAt: string;
    durationMs: number;
  }[];
}
