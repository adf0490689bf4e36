/** The scene cannot be used as it is written. */
export class DefinitionError extends Error {}

/** The scene reported something that cannot be fingerprinted faithfully. */
export class RuleError extends Error {}

/** The run ended early with nothing thrown. The message continues the name of the hook that was running. */
export class EarlyExit extends Error {}

/** Any value, as an error message should show it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'object' && value !== null) {
    const className = (value.constructor as { name?: string } | undefined)?.name;
    return className && className !== 'Object' ? `an instance of ${className}` : 'an object';
  }
  return Object.is(value, -0) ? '-0' : String(value);
}
