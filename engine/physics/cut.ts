import { Fixed, fx } from '../math/fixed.ts';
import { itemAt } from '../math/item-at.ts';
import { Rng } from '../math/rng.ts';
import { Vec3 } from '../math/vec3.ts';

/** A box, in the frame of the box that it is cut from. */
export type Piece = { readonly centre: Vec3; readonly half: Vec3 };

export type CutRequest = { readonly half: Vec3; readonly pieces: number; readonly rng: Rng };

const THINNEST = fx(0.3);
const THICKEST = fx(0.7);

/** Cuts a box into pieces that fill it exactly, each time across the oldest piece's longest side. Pure, so it can run anywhere. */
export function cut(request: CutRequest): Piece[] {
  const pieces: Piece[] = [{ centre: Vec3.ZERO, half: request.half }];
  let { rng } = request;
  while (pieces.length < request.pieces) {
    const [share, next] = Rng.between(rng, THINNEST, THICKEST);
    pieces.push(...split(itemAt(pieces, 0), share));
    pieces.shift();
    rng = next;
  }
  return pieces;
}

function split({ centre, half }: Piece, share: Fixed): Piece[] {
  const axis = (['x', 'y', 'z'] as const).reduce((longest, next) =>
    half[next] > half[longest] ? next : longest,
  );
  const first = Fixed.mul(half[axis], share);
  const second = Fixed.sub(half[axis], first);
  return [
    {
      centre: { ...centre, [axis]: Fixed.sub(centre[axis], second) },
      half: { ...half, [axis]: first },
    },
    {
      centre: { ...centre, [axis]: Fixed.add(centre[axis], first) },
      half: { ...half, [axis]: second },
    },
  ];
}
