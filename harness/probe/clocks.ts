// Every way in which a script can read the time.
import { replace } from './ambient.ts';

interface Hrtime {
  (since?: [number, number]): [number, number];
  bigint(): bigint;
}

interface ZonedDateTime {
  toPlainDateTime(): unknown;
  toPlainDate(): unknown;
  toPlainTime(): unknown;
}

interface TemporalClock {
  Now: { timeZoneId(): string };
  Instant: {
    fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: unknown): ZonedDateTime };
  };
}

type ReadCalendar = (name: string) => number;

/** Sends every reading of a clock through `read`, in milliseconds. A calendar clock counts from 1970. */
export function replaceClocks(
  read: (name: string, realMs: number, isCalendar: boolean) => number,
): void {
  const realDateNow = Date.now;
  const calendar = (name: string): number => Math.floor(read(name, realDateNow(), true));
  replace(Date, 'now', () => calendar('Date.now'));
  replace(
    globalThis,
    'Date',
    new Proxy(Date, {
      apply: (RealDate) => new RealDate(calendar('Date')).toString(),
      construct: (RealDate, args, Subclass) =>
        Reflect.construct(
          RealDate,
          args.length > 0 ? args : [calendar('new Date')],
          Subclass,
        ) as object,
    }),
  );

  replaceFormatsOfNow(calendar);
  replaceTemporalNow(calendar);
  if ('Event' in globalThis) {
    wrapGetter<number>(Event.prototype, 'timeStamp', (real) => read('timeStamp', real, false));
  }

  const realPerformanceNow = performance.now.bind(performance);
  replace(performance, 'now', () => read('performance.now', realPerformanceNow(), false));

  const node = (globalThis as { process?: { hrtime?: Hrtime } }).process;
  if (!node?.hrtime) return;
  const bigint = (): bigint =>
    BigInt(Math.floor(read('process.hrtime', realPerformanceNow(), false) * 1e6));
  const hrtime = ([seconds, nanoseconds] = [0, 0]): number[] => {
    const elapsed = bigint() - BigInt(seconds) * 1_000_000_000n - BigInt(nanoseconds);
    return [Number(elapsed / 1_000_000_000n), Number(elapsed % 1_000_000_000n)];
  };
  replace(node, 'hrtime', Object.assign(hrtime, { bigint }));
  replace(node, 'uptime', () => read('process.uptime', realPerformanceNow(), false) / 1000);
}

/** Given no date, a DateTimeFormat reads the clock by itself. */
function replaceFormatsOfNow(calendar: ReadCalendar): void {
  const { prototype } = Intl.DateTimeFormat;
  const orNow = (date: unknown): unknown =>
    date === undefined ? calendar('Intl.DateTimeFormat') : date;
  type Format = (date?: unknown) => unknown;
  wrapGetter<Format>(prototype, 'format', (format) => (date) => format(orNow(date)));
  const formatToParts = Reflect.get(prototype, 'formatToParts') as Format;
  replace(prototype, 'formatToParts', function (this: unknown, date: unknown) {
    return formatToParts.call(this, orNow(date));
  });
}

function replaceTemporalNow(calendar: ReadCalendar): void {
  const temporal = (globalThis as { Temporal?: TemporalClock }).Temporal;
  if (!temporal) return;
  const { Now, Instant } = temporal;
  const instant = () => Instant.fromEpochMilliseconds(calendar('Temporal.Now'));
  const zoned = (zone: unknown): ZonedDateTime =>
    instant().toZonedDateTimeISO(zone ?? Now.timeZoneId());
  replace(Now, 'instant', instant);
  replace(Now, 'zonedDateTimeISO', zoned);
  replace(Now, 'plainDateTimeISO', (zone: unknown) => zoned(zone).toPlainDateTime());
  replace(Now, 'plainDateISO', (zone: unknown) => zoned(zone).toPlainDate());
  replace(Now, 'plainTimeISO', (zone: unknown) => zoned(zone).toPlainTime());
}

function wrapGetter<Value>(owner: object, name: string, wrap: (real: Value) => Value): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!original?.get) return;
  Object.defineProperty(owner, name, {
    get(this: unknown) {
      return wrap(original.get?.call(this) as Value);
    },
  });
}
