// The globals through which the outside world reaches a sim, and how to stand in for them.

/** The Math functions whose results the language leaves to each engine. */
export const APPROXIMATED_MATH = [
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

/** Plain assignment throws on some of these in some runtimes. */
export function replace(owner: object, name: PropertyKey, value: unknown): void {
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}
