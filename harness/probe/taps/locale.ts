import { replace } from '../ambient.ts';
import type { Answer } from './results.ts';

type Method = (this: unknown, ...args: unknown[]) => unknown;

const LOCAL_DATE_METHODS = [
  'getFullYear',
  'getMonth',
  'getDate',
  'getDay',
  'getHours',
  'getMinutes',
  'getTimezoneOffset',
  'toString',
  'toDateString',
  'toTimeString',
  'toLocaleString',
  'toLocaleDateString',
  'toLocaleTimeString',
];

/** Taps the calls whose results depend on the language or the time zone. */
export function tapLocale(answer: Answer): void {
  const tapped = (name: string, call: string, own: unknown): unknown => {
    const given = answer('locale', name, call, String(own));
    return typeof own === 'number' ? Number(given) : given;
  };
  const methods: [string, object, string[]][] = [
    ['String', String.prototype, ['localeCompare', 'toLocaleLowerCase', 'toLocaleUpperCase']],
    ['Number', Number.prototype, ['toLocaleString']],
    ['BigInt', BigInt.prototype, ['toLocaleString']],
    ['Date', Date.prototype, LOCAL_DATE_METHODS],
  ];
  for (const [type, prototype, names] of methods) {
    for (const name of names) {
      const original = Reflect.get(prototype, name) as Method;
      replace(prototype, name, function (this: unknown, ...args: unknown[]) {
        return tapped(
          `${type}.prototype.${name}`,
          `${text(this)}.${name}(${args.map(text).join(', ')})`,
          original.apply(this, args),
        );
      });
    }
  }
  // These are getters that return a bound function.
  for (const [type, name] of [
    ['Collator', 'compare'],
    ['NumberFormat', 'format'],
    ['DateTimeFormat', 'format'],
  ] as const) {
    const { prototype } = Intl[type] as { prototype: object };
    const original = Object.create(null, {
      [name]: Object.getOwnPropertyDescriptor(prototype, name)!,
    }) as object;
    const numbers = new Map<unknown, number>();
    Object.defineProperty(prototype, name, {
      get(this: unknown) {
        const bound = Reflect.get(original, name, this) as Method;
        // Two collators may differ in their options, so each has a number.
        const number = numbers.get(this) ?? numbers.set(this, numbers.size + 1).size;
        const callee = `Intl.${type}${number > 1 ? `#${number}` : ''}.${name}`;
        return (...args: unknown[]) =>
          tapped(
            `Intl.${type}`,
            `${callee}(${args.slice(0, bound.length).map(text).join(', ')})`,
            bound(...args),
          );
      },
    });
  }
}

function text(value: unknown): string {
  if (value instanceof Date) return `new Date(${value.getTime()})`;
  return typeof value === 'bigint' ? `${value}n` : (JSON.stringify(value) ?? 'undefined');
}
