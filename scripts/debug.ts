// npm run -s debug -- SCENE [--step N or A-B] [--entity ID]: plays a scene on Node, and prints what its debug probes write.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { Scene } from 'samesim';
import type { ProbeSink } from '../engine/model/probe.ts';
import { lastStepOf } from '../harness/contract/definition.ts';
import { UsageError } from '../harness/contract/errors.ts';
import { openProject } from '../harness/project/project.ts';
import { findScenes, selectScene } from '../harness/project/scenes.ts';
import { createPreparer, definitionOf, type PreparedScene } from '../harness/session/prepare.ts';
import { Session } from '../harness/session/session.ts';
import { hasCode, messageOf } from '../harness/system/errors.ts';
import { moduleOf } from './module-of.ts';

const EXAMPLE = '`npm run -s debug -- pong --step 60-90 --entity 1`';

type Range = [first: number, last: number];

// A reader such as `head` has all that it wants.
process.stdout.on('error', (error) => process.exit(hasCode(error, 'EPIPE') ? 0 : 3));

try {
  const { name, steps, entities } = readCall();
  const project = await openProject({});
  const file = selectScene(project, findScenes(project), name);
  await Session.with(project, {}, async (session) =>
    play(await createPreparer(session, { platforms: [] })(file), steps, entities),
  );
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`debug: ${error.message}`);
  process.exitCode = 2;
}

function readCall(): { name: string; steps?: Range; entities?: Range } {
  const options = { step: { type: 'string' }, entity: { type: 'string' } } as const;
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const [name, extra] = positionals;
    if (name === undefined || extra !== undefined) throw new Error('Name one scene');
    return { name, steps: readRange(values.step), entities: readRange(values.entity) };
  } catch (error) {
    throw new UsageError(`${messageOf(error)}. Write it as in ${EXAMPLE}.`);
  }
}

function readRange(text: string | undefined): Range | undefined {
  if (text === undefined) return undefined;
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (Number(first) <= Number(last)) return [Number(first), Number(last)];
  throw new Error(`${JSON.stringify(text)} is no whole number or rising range`);
}

async function play(prepared: PreparedScene, steps?: Range, entities?: Range): Promise<void> {
  const definition = definitionOf(prepared);
  if (!definition.holes.some((hole) => hole.includes(' probe on ')))
    throw new UsageError(
      `${prepared.name} has no debug probe in its pipeline. Wrap a behaviour there in log, watch, trace or breakWhen from engine/debug.ts.`,
    );
  const lastStep = lastStepOf(definition);
  if (steps && steps[0] > lastStep)
    throw new UsageError(`${prepared.name} ends at step ${lastStep}. Ask for an earlier one.`);

  let brokeAt: number | undefined;
  const onProbe: ProbeSink = (line, { step, entity, probe }) => {
    if (!isWithin(step, steps) || !isWithin(entity, entities)) return;
    console.log(line);
    if (probe !== 'break') return;
    brokeAt = step;
    // eslint-disable-next-line no-debugger -- under an inspector, the visit is two frames up
    debugger;
  };
  const { folder, entry } = moduleOf(prepared, 'node');
  const { default: scene } = (await import(pathToFileURL(join(folder, entry)).href)) as {
    default: Scene<object>;
  };
  const sim = await scene.create({
    seed: scene.seed ?? 0,
    params: { ...scene.params, onProbe },
    job: async (work) => work(),
    advance: () => Promise.reject(new Error('The reference engine has no virtual time.')),
  });
  const inputs = prepared.inputs?.split('\n').map((line) => JSON.parse(line) as unknown);
  const end = Math.min(lastStep, steps?.[1] ?? lastStep);
  for (let step = 1; step <= end && brokeAt === undefined; step++) {
    await sim.step(inputs?.[step - 1]);
    sim.audio?.();
    sim.render?.({ dt: 1 / 60, alpha: 1 });
  }
  if (brokeAt !== undefined) console.error(`debug: stopped by a break in step ${brokeAt}.`);
}

function isWithin(value: number | null, range: Range | undefined): boolean {
  return !range || (value !== null && range[0] <= value && value <= range[1]);
}
