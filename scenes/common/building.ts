// Lays out a framed building, in centimetres. Each member names the columns that it rests on.
import { box, cm, fx, idAfter, spawn, Vec3, type Command, type Id } from '../../engine/index.ts';
import { upTo } from './presentation.ts';
import { Member } from './structure.ts';

export interface Plan {
  /** The back left column's foot. The front faces +z. */
  readonly corner: Vec3;
  readonly baysWide: bigint;
  readonly baysDeep: bigint;
  readonly floors: bigint;
  readonly cladding: string;
}

type Cell = readonly [x: bigint, z: bigint];

interface Part {
  readonly material: string;
  /** The member's middle lies over the middle of these. */
  readonly columns: readonly Cell[];
  readonly y: bigint;
  readonly half: Vec3;
}

export const BAY_CM = 400n;
const STOREY_CM = 320n;
const SLAB_BREAKS_ABOVE = fx(1100);

/** `first` is the id that the first member will get. */
export function building(plan: Plan, first: Id): Command[] {
  const parts = partsOfAFloor(plan);
  const columnId = (floor: bigint, [x, z]: Cell): Id =>
    idAfter(first, floor * BigInt(parts.length) + x * (plan.baysDeep + 1n) + z);
  return upTo(plan.floors).flatMap((floor) =>
    parts.map(({ material, columns, y, half }) => {
      const middle = (axis: 0 | 1): bigint =>
        (columns.reduce((sum, cell) => sum + cell[axis], 0n) * BAY_CM) / BigInt(columns.length);
      const position = Vec3.add(plan.corner, cm(middle(0), floor * STOREY_CM + y, middle(1)));
      const below = columns.length === 1 ? floor - 1n : floor;
      const restsOn = below < 0n ? [] : columns.map((cell) => columnId(below, cell));
      const body = {
        shape: box(half),
        position,
        anchored: true,
        impactsAbove: material === 'slab' ? SLAB_BREAKS_ABOVE : undefined,
      };
      return spawn(
        Member,
        { material, restsOn, builtAt: position.y, strain: 0n, status: 'standing' },
        body,
      );
    }),
  );
}

export function memberCount(plan: Plan): number {
  return partsOfAFloor(plan).length * Number(plan.floors);
}

/** Columns come first, which `columnId` relies on. */
function partsOfAFloor({ baysWide, baysDeep, cladding }: Plan): Part[] {
  const cells = (wide: bigint, deep: bigint): Cell[] =>
    upTo(wide).flatMap((x) => upTo(deep).map((z): Cell => [x, z]));
  const across = cells(baysWide, baysDeep + 1n).map(([x, z]): [Cell, Cell] => [
    [x, z],
    [x + 1n, z],
  ]);
  const along = cells(baysWide + 1n, baysDeep).map(([x, z]): [Cell, Cell] => [
    [x, z],
    [x, z + 1n],
  ]);
  const bays = cells(baysWide, baysDeep).map(([x, z]): Cell[] => [
    [x, z],
    [x + 1n, z],
    [x, z + 1n],
    [x + 1n, z + 1n],
  ]);
  const each = (
    spans: readonly (readonly Cell[])[],
    material: string,
    y: bigint,
    half: Vec3,
  ): Part[] => spans.map((columns) => ({ material, columns, y, half }));
  return [
    ...each(
      cells(baysWide + 1n, baysDeep + 1n).map((cell) => [cell]),
      'concrete',
      160n,
      cm(20n, 157n, 20n),
    ),
    ...each(across, 'concrete', 296n, cm(174n, 21n, 18n)),
    ...each(along, 'concrete', 296n, cm(18n, 21n, 174n)),
    ...each(bays, 'slab', 305n, cm(174n, 12n, 174n)),
    ...each(
      across.filter(([[, z]]) => z % baysDeep === 0n),
      cladding,
      137n,
      cm(174n, 132n, 8n),
    ),
    ...each(
      along.filter(([[x]]) => x % baysWide === 0n),
      cladding,
      137n,
      cm(8n, 132n, 174n),
    ),
  ];
}
