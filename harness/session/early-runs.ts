import type { Build } from '../build/builder.ts';
import type { Artifact } from '../contract/artifact.ts';
import { DESKTOP } from '../contract/platform.ts';
import type { RunSpec } from '../contract/run.ts';
import type { Load } from './load.ts';
import type { Outcome, Session } from './session.ts';

interface EarlyRun {
  platform: string;
  artifact: Artifact;
  /** Undefined if the platform is not there, which the schedule then finds out for itself. */
  outcome: Promise<Outcome | undefined>;
}

/**
 * Plain runs that start before the scene's definition is known. A check begins with two on the
 * desktop in any case, and reading the definition from them saves a process.
 */
export class EarlyRuns {
  private readonly session: Session;
  private readonly alsoOn: string | undefined;
  private readonly runs: EarlyRun[] = [];

  /** A run on `alsoOn` goes between those two, so that it does not come last and alone. */
  constructor(session: Session, alsoOn: string | undefined) {
    this.session = session;
    this.alsoOn = alsoOn;
  }

  readonly load: Load = async (spec, bundle) => {
    const other = spec.platform === DESKTOP ? await this.otherSpec(bundle) : undefined;
    const first = this.start(spec);
    if (other) void this.start(other).catch(() => undefined);
    const [outcome] = await Promise.all([first, this.start(spec)]);
    return outcome;
  };

  /** Gives each outcome once. A run that lacked something that the scene needs has only loaded it. */
  async take({ platform, artifact, inputs, time }: RunSpec): Promise<Outcome | undefined> {
    const index = this.runs.findIndex(
      (run) => run.platform === platform && run.artifact === artifact,
    );
    if (index < 0 || (inputs ?? time) !== undefined) return undefined;
    const outcome = await this.runs.splice(index, 1)[0]?.outcome;
    return (outcome?.result ?? outcome?.failure ?? outcome?.unusable) ? outcome : undefined;
  }

  private start(spec: RunSpec): Promise<Outcome> {
    const running = this.session.run(spec);
    this.runs.push({ ...spec, outcome: running.catch(() => undefined) });
    return running;
  }

  private async otherSpec({ artifacts }: Build): Promise<RunSpec | undefined> {
    if (this.alsoOn === undefined) return undefined;
    const { name, targets, packsArtifacts } = await this.session.platform(this.alsoOn);
    const [artifact] = targets.flatMap((target) => artifacts.get(target) ?? []);
    return artifact && !packsArtifacts ? { platform: name, artifact } : undefined;
  }
}
