import { ROOT, type Step } from '../../probe/state/path.ts';
import { mapPair, type Pair, type TreeLine } from '../explanation.ts';
import { pathOf, type DecodedObject } from './decode.ts';
import { describeAt, describeBriefly, labelOf } from './describe.ts';
import { ABSENT, itemCount, memberAt, type Member } from './members.ts';

const MOST_LEVELS = 6;
const NEIGHBOURS = 2;

interface Focus {
  holders: Pair<DecodedObject> | undefined;
  step: Step | undefined;
  /** The position among the holders' members, or -1 if it is not known. */
  index: number;
  texts: Pair<string>;
}

/** The way from the root to the difference, with a few neighbours at each level. */
export function drawTree(
  focus: Focus,
  pairOf: (object: DecodedObject | undefined) => Pair<DecodedObject> | undefined,
): TreeLine[] {
  let { holders, step, index } = focus;
  let lines: TreeLine[] = [
    { depth: 0, label: labelOf(step) || ROOT, values: focus.texts, isFirst: true },
  ];
  for (let level = 1; holders && level <= MOST_LEVELS; level++) {
    const [object] = holders;
    const [before, after] = neighbours(holders, step, index);
    const isTop = level === MOST_LEVELS || !object.parent;
    lines = [
      {
        depth: 0,
        label: isTop ? pathOf(object) : labelOf(object.step),
        values: mapPair(holders, describeBriefly),
      },
      ...[...before, ...lines, ...after].map((line) => ({ ...line, depth: line.depth + 1 })),
    ];
    [holders, step, index] = [pairOf(object.parent), object.step, -1];
  }
  return lines;
}

function neighbours(
  pair: Pair<DecodedObject>,
  step: Step | undefined,
  known: number,
): Pair<TreeLine[]> {
  const centre = known === -1 ? indexOf(pair[0], step) : known;
  const near = mapPair(pair, (object) =>
    Array.from({ length: 2 * NEIGHBOURS + 1 }, (_, offset) => centre - NEIGHBOURS + offset).flatMap(
      (index) => {
        const member = memberAt(object, index);
        return member ? { ...member, index } : [];
      },
    ),
  );
  const labelled = new Map(near.flat().map((member) => [labelOf(member.step), member]));
  labelled.delete(labelOf(step));
  const lines = [...labelled].map(([label, member]) => ({
    isBefore: member.index < centre,
    line: { depth: 0, label, values: mapPair(pair, (object) => describeMember(object, member)) },
  }));
  const gap: TreeLine[] = [{ depth: 0, label: '…', values: ['', ''] }];
  const hasMore = pair.some((object) => memberAt(object, centre + NEIGHBOURS + 1));
  return [
    [...(centre > NEIGHBOURS ? gap : []), ...lines.filter((l) => l.isBefore).map((l) => l.line)],
    [...lines.filter((l) => !l.isBefore).map((l) => l.line), ...(hasMore ? gap : [])],
  ];
}

function describeMember(object: DecodedObject, { step }: Member): string {
  const member = memberAt(object, indexOf(object, step));
  return describeAt(member ? member.value : ABSENT, object, step);
}

/** Gives -1 for a step that the object does not have. */
function indexOf(object: DecodedObject, step: Step | undefined): number {
  const count = itemCount(object);
  if (step === undefined) return -1;
  if (typeof step === 'string') {
    const index = object.fields.findIndex(([key]) => key === step);
    return index === -1 ? -1 : count + index;
  }
  if (typeof step === 'number') return step < count ? step : -1;
  if ('spread' in step) return step.index < count ? step.index : -1;
  if ('get' in step) return object.keys.findIndex((key) => Object.is(key, step.get));
  return object.items.findIndex((_, index) => labelOf(object.stepToItem(index)) === labelOf(step));
}
