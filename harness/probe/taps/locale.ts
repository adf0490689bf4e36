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
  'getSeconds',
  'getYear',
  'getTimezoneOffset',
  'toString',
  'toDateString',
  'toTimeString',
  'toLocaleString',
  'toLocaleDateString',
  'toLocaleTimeString',
];

const LOCAL_DATE_SETTERS = ['setFullYear', 'setMonth', 'setDate', 'setHours', 'setMinutes'];

type Tapped = (name: string, call: string, own: unknown) => unknown;

/** Taps the calls whose results depend on the language or the time zone. */
export function tapLocale(answer: Answer, withDateText: boolean): void {
  const tapped: Tapped = (name, call, own) => {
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
  tapLocalDates(tapped, withDateText);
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

/** A date that is made or changed from its parts is in the local time zone. */
function tapLocalDates(tapped: Tapped, withDateText: boolean): void {
  const settle = (date: Date, name: string, call: string): number =>
    date.setTime(tapped(name, call, date.getTime()) as number);
  for (const name of LOCAL_DATE_SETTERS) {
    const original = Reflect.get(Date.prototype, name) as Method;
    replace(Date.prototype, name, function (this: Date, ...args: unknown[]) {
      const call = `${text(this)}.${name}(${args.map(text).join(', ')})`;
      original.apply(this, args);
      return settle(this, `Date.prototype.${name}`, call);
    });
  }
  const { parse } = Date;
  if (withDateText)
    replace(Date, 'parse', (date: string) =>
      tapped('Date.parse', `Date.parse(${text(date)})`, parse(date)),
    );
  const construct: ProxyHandler<DateConstructor>['construct'] = (RealDate, args, Subclass) => {
    const date = Reflect.construct(RealDate, args, Subclass) as Date;
    if (args.length > 1 || (withDateText && typeof args[0] === 'string'))
      settle(date, 'new Date', `new Date(${args.map(text).join(', ')})`);
    return date;
  };
  replace(globalThis, 'Date', new Proxy(Date, { construct }));
}

function text(value: unknown): string {
  if (value instanceof Date) return `new Date(${value.getTime()})`;
  return typeof value === 'bigint' ? `${value}n` : (JSON.stringify(value) ?? 'undefined');
}
