import type { Behaviour } from '../model/behaviour.ts';
import type { Id } from '../model/data.ts';
import { toJson, type ProbeRecord, type ProbeSink } from '../model/probe.ts';

/** The behaviour, with its probes looking on at each visit. Nothing that they do reaches the world. */
export function withProbes(
  behaviour: Behaviour,
  path: string,
  world: { readonly step: bigint },
  sink: ProbeSink | undefined,
): Behaviour {
  if (!sink || !behaviour.probes) return behaviour;
  const observers = behaviour.probes.map((probe) => ({ kind: probe.kind, see: probe.start() }));
  const run: Behaviour['run'] = (given) => {
    const result = behaviour.run(given);
    const { id } = given as { id: Id };
    const [step, entity] = [Number(world.step), behaviour.on ? id : null];
    for (const { kind, see } of observers) {
      const record: ProbeRecord = { step, entity, probe: kind, behaviour: path };
      const line = lineOf(record, () => see(copyOf(given) as never, copyOf(result) as never, id));
      if (line !== undefined) sink(line, record);
    }
    return result;
  };
  return { ...behaviour, run };
}

/** A probe that throws is written down, since a run must end the same with it as without. */
function lineOf(record: ProbeRecord, look: () => object | undefined): string | undefined {
  try {
    const fields = look();
    return fields && toJson({ ...record, ...fields });
  } catch (error) {
    return toJson({ ...record, error: String(error) });
  }
}

/** Frozen data is shared, and so are the functions of a view, which only read. */
function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item)]));
}
