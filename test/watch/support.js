import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';

const PATIENCE_MS = 45_000;

/** Starts a command with --watch --json, which is stopped when the test ends. */
export function startWatch(t, project, args, options) {
  const subprocess = project.run([...args, '--watch', '--json'], { ...options, all: false });
  const lines = createInterface({ input: subprocess.stdout })[Symbol.asyncIterator]();
  const stop = () => {
    subprocess.kill('SIGINT');
    return subprocess;
  };
  t.teardown(stop);

  /** The next round, with `verdicts` by scene name. */
  async function next() {
    const { value } = await Promise.race([lines.next(), delay(PATIENCE_MS, {}, { ref: false })]);
    if (value === undefined) throw new Error(`no round came: ${(await stop()).stderr}`);
    const round = JSON.parse(value);
    const scenes = round.report?.scenes ?? [];
    return { ...round, verdicts: Object.fromEntries(scenes.map((s) => [s.name, s.verdict])) };
  }

  /** For an edit of several files, whose parts may each get a round. */
  async function until(isDone) {
    for (;;) {
      const round = await next();
      if (isDone(round)) return round;
    }
  }
  return { next, until, stop };
}

/** The reading `x` at a scene's last stamp. */
export function lastX({ report }, name = 'a') {
  const scene = report?.scenes.find((other) => other.name === name);
  return scene?.runs[0]?.stamps.at(-1)?.readings.x;
}
