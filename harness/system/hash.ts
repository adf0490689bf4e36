import { createHash } from 'node:crypto';

export function hashParts(parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${Buffer.byteLength(part)}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}

export function hashBytes(bytes: Buffer): string {
  return hashParts([bytes]);
}

/** As `hashBytes`, but the same for text that git checked out with either line ending. */
export function hashAsSource(bytes: Buffer): string {
  const text = bytes.includes('\r\n') && !bytes.includes(0) ? bytes.toString('latin1') : undefined;
  // eslint-disable-next-line no-control-regex -- these bytes tell a binary file from text
  const isText = text !== undefined && !/[\x01-\x08\x0e-\x1a]/.test(text);
  return hashBytes(isText ? Buffer.from(text.replaceAll('\r\n', '\n'), 'latin1') : bytes);
}
