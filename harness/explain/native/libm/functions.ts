// The functions of libm whose last bit no standard fixes. Each has a float form, with an f.

export const UNARY = [
  ...['sin', 'cos', 'tan', 'asin', 'acos', 'atan'],
  ...['sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh'],
  ...['exp', 'exp2', 'exp10', 'expm1', 'log', 'log2', 'log10', 'log1p'],
  ...['cbrt', 'erf', 'erfc', 'tgamma'],
];

export const BINARY = ['atan2', 'hypot', 'pow'];

/** The name of the double form. */
export function baseName(name: string): string {
  return [...UNARY, ...BINARY].includes(name) ? name : name.slice(0, -1);
}
