/** The engine's own functions. Import this before portable-math, which replaces them. */
export const native = Object.fromEntries(
  Object.getOwnPropertyNames(Math).map((name) => [name, Math[name]]),
);

export const APPROXIMATED = [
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
];
