// Plain text for messages. The probe uses it too, so it needs no Node or DOM API.
import { LIMITS } from '../contract/limits.ts';

const MEBIBYTE = 1024 * 1024;

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function listSome(names: readonly string[], shown = 5): string {
  return names.length > shown + 1
    ? `${names.slice(0, shown).join(', ')} and ${names.length - shown} more`
    : names.join(', ');
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function formatMebibytes(bytes: number): string {
  return `${Math.ceil(bytes / MEBIBYTE)} MiB`;
}

export function shorten(message: string): string {
  const cut = message.length - LIMITS.messageLength;
  return cut > 0
    ? `${message.slice(0, LIMITS.messageLength)}... (and ${formatCount(cut)} more characters)`
    : message;
}

/** Taken before a scene can replace it. */
export const quote: (text: string) => string = JSON.stringify;

/** Any value, as an error message should show it. */
export function show(value: unknown): string {
  if (typeof value === 'string')
    return quote(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'object' && value !== null) {
    const className = (value.constructor as { name?: string } | undefined)?.name;
    return className && className !== 'Object' ? `an instance of ${className}` : 'an object';
  }
  return Object.is(value, -0) ? '-0' : String(value);
}
