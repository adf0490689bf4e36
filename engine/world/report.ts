import type { Layout, TransformSink } from 'samesim';
import { Quat } from '../math/quat.ts';
import { STRIDE } from './pool.ts';
import type { World } from './world.ts';

/** Reports every transform in the pool's order. Nothing is narrowed here: the harness refuses a value that the layout cannot hold. */
export function reportTransforms(world: World, layout: Layout, out: TransformSink): void {
  const { ids, decorative } = world.pool;
  const report = layout === 'fixed' ? reportExact : reportPacked;
  let start = 0;
  ids.forEach((id, index) => {
    if (!decorative[index]) return;
    if (index > start) report(world, start, index, out);
    out.skip(id);
    start = index + 1;
  });
  if (ids.length > start) report(world, start, ids.length, out);
}

function reportPacked({ pool }: World, start: number, end: number, out: TransformSink): void {
  out.addPacked(pool.values.subarray(start * STRIDE, end * STRIDE), {
    ids: pool.ids.slice(start, end),
    count: end - start,
    stride: STRIDE,
  });
}

/** From the things' own state, because a float64 holds only 53 of a Fixed's 64 bits. */
function reportExact(
  { pool, things }: World,
  start: number,
  end: number,
  out: TransformSink,
): void {
  for (const id of pool.ids.slice(start, end)) {
    const { position, rotation = Quat.IDENTITY } = things.poseOf(id);
    out.add(id, position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w);
  }
}
