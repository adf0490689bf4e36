export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A file system's error without its path, such as `EBUSY: resource busy or locked`. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/, \w+ '.*/s, '');
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}
