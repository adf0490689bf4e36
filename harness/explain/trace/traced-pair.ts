import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { StackFrame } from '../../build/source-map.ts';
import type { ModuleArtifact } from '../../contract/artifact.ts';
import type { RunResult } from '../../contract/run.ts';
import type { TraceRequest, TraceResult } from '../../contract/trace.ts';
import { hashParts } from '../../system/hash.ts';
import { unique } from '../../system/lists.ts';
import { mapPair, type Origin, type Pair } from '../explanation.ts';
import { artifactOf, ExperimentFailure, withArtifact, type Lab, type Side } from '../lab.ts';
import { formatSite } from '../sources.ts';
import { instrument, type Instrumenting } from './instrument.ts';
import { matchSites } from './match-sites.ts';
import { Program } from './program.ts';
import type { Site } from './sites.ts';
import { functionOf, keyOf } from './syntax.ts';

const SHOWN_CALLERS = 6;

export type TracedRun = RunResult & { trace: TraceResult };

/** Something that happened in a traced run. */
export interface TracedEvent {
  /** The site's number, and then those of the calls that led to it. */
  stack: number[];
  step: number;
  values: Pair<string>;
  /** In its step, both sides have the same values in another order. */
  isReordered?: boolean;
}

/** Two sides on instrumented builds, in which the same expression has the same number. */
export class TracedPair {
  readonly sides: Pair<Side>;
  private readonly lab: Lab;
  /** The second side's: in a comparison with a revision, the working tree's. */
  private readonly program: Program;
  private readonly sites: Site[];

  static instrument(lab: Lab, sides: Pair<Side>): TracedPair {
    const programs = readPrograms(lab, sides);
    const matched = matchSites(programs);
    const tracesSorts = programs[0] !== programs[1] && sides[0].platform === sides[1].platform;
    const write = (side: 0 | 1): ModuleArtifact => {
      const numbers = new Map(matched.map((sites, number) => [sites[side], number]));
      return writeInstrumented(programs[side], { numbers, tracesSorts }, lab.session.tempFolder);
    };
    const first = write(0);
    const artifacts = [first, programs[0] === programs[1] ? first : write(1)] as const;
    const instrumented = mapPair(sides, (side, index): Side => ({
      ...withArtifact(side, artifacts[index]),
      // Recorded draws are known by their columns.
      replayDraws: undefined,
    }));
    return new TracedPair(
      lab,
      instrumented,
      programs[1],
      matched.map((sites) => sites[1]),
    );
  }

  private constructor(lab: Lab, sides: Pair<Side>, program: Program, sites: Site[]) {
    this.lab = lab;
    this.sides = sides;
    this.program = program;
    this.sites = sites;
  }

  /** The same builds, with these requests in every run. */
  withRequests(requests: Pair<TraceRequest>): TracedPair {
    const sides = mapPair(this.sides, (side, index) => ({ ...side, trace: requests[index] }));
    return new TracedPair(this.lab, sides, this.program, this.sites);
  }

  async run(side: Side, stopAtStep: number, request: TraceRequest): Promise<TracedRun> {
    const result = await this.lab.run(side, { stopAtStep, trace: { ...side.trace, ...request } });
    if (!result.trace) throw new ExperimentFailure(`${side.label}: the run was not traced`);
    return { ...result, trace: result.trace };
  }

  runBoth(stopAtStep: number, request: TraceRequest): Promise<Pair<TracedRun>> {
    return Promise.all(mapPair(this.sides, (side) => this.run(side, stopAtStep, request)));
  }

  site(number: number | undefined): Site | undefined {
    return this.sites[number ?? -1];
  }

  place(number: number | undefined): StackFrame | undefined {
    const site = this.site(number);
    return site && this.program.placeOf(site);
  }

  /** The first line of code in the method of this name in the scene's own file. */
  siteOfHook(hook: string): string | undefined {
    const place = this.sites
      .filter(({ node, parents }) => keyOf(functionOf(node, parents), parents) === hook)
      .map((site) => this.program.placeOf(site))
      .find((candidate) => candidate?.file === this.sides[1].scene.file);
    return place && formatSite(place);
  }

  /** A bundler's own helpers have no place in the sources, so their caller stands for them. */
  describe({ stack, step, values, isReordered }: TracedEvent): Origin | undefined {
    const [first, ...callers] = stack.flatMap((number) => {
      const [site, place] = [this.site(number), this.place(number)];
      return site && place ? [{ site, place, within: functionOf(site.node, site.parents) }] : [];
    });
    if (!first) return undefined;
    const { expression, frame } = this.program.show(first.site, first.place);
    // A call is under way while its arguments are evaluated, in the same function.
    const calls = callers.filter(
      ({ within }, index) => within !== (callers[index - 1] ?? first).within,
    );
    const site = formatSite(first.place);
    const places = unique(calls.map(({ place }) => formatSite(place)));
    return {
      site,
      expression,
      step,
      values,
      isReordered: isReordered || undefined,
      callers: places.filter((place) => place !== site).slice(0, SHOWN_CALLERS),
      frame,
    };
  }
}

function readPrograms({ session }: Lab, sides: Pair<Side>): Pair<Program> {
  const areRevisions = sides[0].root !== sides[1].root;
  const read = (side: Side, known?: Program): Program => {
    const { root = session.project.root } = side;
    const artifact = artifactOf(side);
    if (artifact.kind !== 'module') throw new ExperimentFailure('a native program');
    return known?.artifact === artifact ? known : new Program(artifact, root, areRevisions);
  };
  const first = read(sides[0]);
  return [first, read(sides[1], first)];
}

function writeInstrumented(
  { artifact, scripts }: Program,
  instrumenting: Instrumenting,
  tempFolder: string,
): ModuleArtifact {
  const folder = mkdtempSync(join(tempFolder, 'traced-'));
  cpSync(artifact.folder, folder, { recursive: true });
  const codes = scripts.map(({ file, code, sites }) => {
    const instrumented = instrument(code, sites, instrumenting);
    // Its lines are the same, and its columns are not.
    rmSync(join(folder, `${file}.map`));
    writeFileSync(join(folder, file), instrumented);
    return instrumented;
  });
  return {
    ...artifact,
    folder,
    hash: hashParts([artifact.hash, ...codes]),
    mappedFiles: artifact.mappedFiles.filter(
      (file) => !scripts.some((script) => script.file === file),
    ),
  };
}
