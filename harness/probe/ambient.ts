// The globals through which the outside world reaches a sim, and how to stand in for them.

/** The Math functions whose results the language leaves to each engine. */
const APPROXIMATED_MATH = [
  'acos',
  'acosh',
  'asin',
  'asinh',
  'atan',
  'atan2',
  'atanh',
  'cbrt',
  'cos',
  'cosh',
  'exp',
  'expm1',
  'hypot',
  'log',
  'log10',
  'log1p',
  'log2',
  'pow',
  'sin',
  'sinh',
  'tan',
  'tanh',
] as const;

export type MathFunction = (...args: number[]) => number;

export function replaceMath(wrap: (name: string, original: MathFunction) => MathFunction): void {
  const functions: Record<(typeof APPROXIMATED_MATH)[number], MathFunction> = Math;
  for (const name of APPROXIMATED_MATH) {
    // One stand-in may wrap another, and goes by its length.
    replace(
      Math,
      name,
      Object.defineProperty(wrap(`Math.${name}`, functions[name]), 'length', {
        value: functions[name].length,
      }),
    );
  }
}

interface Hrtime {
  (since?: [number, number]): [number, number];
  bigint(): bigint;
}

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

/** Plain assignment throws on some of these in some runtimes. */
export function replace(owner: object, name: string, value: unknown): void {
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}
