// Finds the first import, export call or range of memory that differs.
import { hasInCode } from '../../build/module-artifact.ts';
import { mapStack } from '../../build/source-map.ts';
import type { BoundaryRequest, BoundaryResult, Crossing } from '../../contract/trace.ts';
import { bisect } from '../bisect.ts';
import { mapPair, NOT_RUN, type Pair, type WasmDifference } from '../explanation.ts';
import { artifactOf, type Lab, type Side } from '../lab.ts';
import { formatSite } from '../sources.ts';
import { pinsFor } from './pins.ts';

/** Bytes that agree for longer than this end a range. */
const GAP_BYTES = 16;
const SHOWN_BYTES = 16;

export async function findWasmDifference(
  lab: Lab,
  sides: Pair<Side>,
  step: number,
): Promise<WasmDifference | undefined> {
  const watch = async (
    stopAtStep: number,
    boundary: BoundaryRequest = {},
  ): Promise<Pair<BoundaryResult | undefined>> => {
    const run = (side: Side) =>
      lab.run(side, { stopAtStep, trace: { ...side.trace, ...pinsFor(sides), boundary } });
    return mapPair(await Promise.all(mapPair(sides, run)), ({ trace }) => trace?.boundary);
  };
  const differsBy = async (lastStep: number): Promise<boolean> => {
    const [ours, theirs] = await watch(lastStep);
    return ours?.hash !== theirs?.hash;
  };
  const mayUseWasm = hasInCode(artifactOf(sides[1]), /\bWebAssembly\b/);
  if (!mayUseWasm || !(await differsBy(step))) return undefined;
  lab.announce('looking at what crosses into WASM');
  const listStep = (await bisect(step + 1, (count) => differsBy(count - 1))) - 1;
  const [ours, theirs] = mapPair(
    await watch(listStep, { listStep }),
    (result) => result?.crossings ?? [],
  );
  const callOf = (crossing?: Crossing): string =>
    crossing && crossing.kind !== 'end' ? crossing.name + crossing.values : NOT_RUN;
  const index = ours.findIndex(
    (own, at) => callOf(own) !== callOf(theirs[at]) || own.memoryHash !== theirs[at]?.memoryHash,
  );
  const [own, other] = [ours[index], theirs[index]];
  if (!own) return undefined;

  const side = own.kind === 'end' && other ? 1 : 0;
  const { kind, name, stack } = (side === 1 && other) || own;
  const [place] = mapStack(artifactOf(sides[side]), stack);
  const where = { name: name || undefined, step: listStep, site: place && formatSite(place) };
  if (kind !== 'end' && callOf(own) !== callOf(other))
    return { kind, ...where, values: [callOf(own), callOf(other)] };
  const dumps = await watch(listStep, { listStep, dumpIndex: index });
  const bytes = compareMemory(
    mapPair(dumps, (result) => Buffer.from(result?.memory ?? '', 'base64')),
  );
  return bytes && { kind: 'memory', ...where, ...bytes };
}

function compareMemory(
  memories: Pair<Buffer>,
): Pick<WasmDifference, 'range' | 'values'> | undefined {
  const [ours, theirs] = memories;
  const start = ours.findIndex((byte, at) => byte !== theirs[at]);
  if (start < 0) return undefined;
  let end = start + 1;
  for (let at = end; at < Math.min(ours.length, end + GAP_BYTES); at++)
    if (ours[at] !== theirs[at]) end = at + 1;
  const shownEnd = Math.min(end, start + SHOWN_BYTES);
  return {
    range: [start, end],
    values: mapPair(memories, (bytes) => bytes.toString('hex', start, shownEnd)),
  };
}
