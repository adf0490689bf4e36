import { KIND } from '../../probe/state/format.ts';
import { formatStep, type Step } from '../../probe/state/path.ts';
import { show } from '../../system/words.ts';
import type { Pair } from '../explanation.ts';
import { DecodedObject, Mark, pathOf, type Value } from './decode.ts';
import { lengthOf, memberAt, sizeName } from './members.ts';

const PREVIEWED_MEMBERS = 4;
const SHOWN_CHARACTERS = 60;
const TYPE_NAMES: Record<number, string> = {
  [KIND.array]: 'Array',
  [KIND.map]: 'Map',
  [KIND.set]: 'Set',
  [KIND.date]: 'Date',
  [KIND.regExp]: 'RegExp',
  [KIND.error]: 'Error',
  [KIND.boxed]: 'Object',
  [KIND.unhashable]: 'an object that cannot be hashed',
};

/** The value that `parent` has at `step`, on one line. */
export function describeAt(value: Value, parent?: DecodedObject, step?: Step): string {
  if (!(value instanceof DecodedObject)) return describeBriefly(value);
  const isFirstWay = value.parent === parent && labelOf(value.step) === labelOf(step);
  return isFirstWay ? preview(value) : `the same object as ${pathOf(value)}`;
}

export function describeBriefly(value: Value): string {
  if (value instanceof Mark) return value.text;
  if (!(value instanceof DecodedObject)) return show(value);
  const name = value.buffer?.type ?? TYPE_NAMES[value.kind ?? KIND.object] ?? '{…}';
  return sizeName(value) ? `${name}(${lengthOf(value)})` : name;
}

/** Long strings are cut around their first difference, so that the two never read alike. */
export function describeTexts([a, b]: Pair<string>): Pair<string> {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const start = same < SHOWN_CHARACTERS ? 0 : same - SHOWN_CHARACTERS / 2;
  const cut = (text: string): string => show(start === 0 ? text : `...${text.slice(start)}`);
  return [cut(a), cut(b)];
}

export function labelOf(step: Step | undefined): string {
  return step === undefined ? '' : formatStep(step).replace(/^\./, '');
}

function preview(object: DecodedObject): string {
  const shown = Array.from({ length: PREVIEWED_MEMBERS + 1 }, (_, index) => memberAt(object, index))
    .filter((member) => member !== undefined)
    .map(({ step, value }, index) => {
      if (index === PREVIEWED_MEMBERS) return '…';
      const isListed = typeof step === 'number' || object.kind === KIND.set;
      return `${isListed ? '' : `${labelOf(step)}: `}${describeBriefly(value)}`;
    })
    .join(', ');
  if (object.kind === KIND.object) return shown ? `{ ${shown} }` : '{}';
  if (object.kind === KIND.array) return `[${shown}]`;
  return describeBriefly(object) + (shown && ` { ${shown} }`);
}
