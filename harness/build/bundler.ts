// What the builders of JavaScript scenes share.
import type { Builder } from './builder.ts';

export const BUNDLER: Omit<Builder, 'build'> = {
  targetsOf: () => ['node', 'browser'],
  describeMismatch: () => ({ reason: 'it runs only native scenes' }),
};

/**
 * For code in which esbuild has lowered `**`. It declares its stand-in on a line of its own, so the
 * source map still holds.
 */
export function withPowerFunction(code: string, functionSource: string): Buffer {
  return Buffer.from(code.replace(/^( *var __pow\d* = )Math\.pow;$/m, `$1${functionSource};`));
}
