// The packets of adb's shell service, version 2.

export const [STDIN, STDOUT, STDERR, EXIT, CLOSE_STDIN] = [0, 1, 2, 3, 4];

const HEADER_BYTES = 5;

export function shellPacket(kind, data) {
  const body = Buffer.from(data);
  const header = Buffer.alloc(HEADER_BYTES, kind);
  header.writeUInt32LE(body.length, 1);
  return body.length === 0 ? body : Buffer.concat([header, body]);
}

export function onShellPackets(stream, take) {
  let unread = Buffer.alloc(0);
  stream.on('data', (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    while (
      unread.length >= HEADER_BYTES &&
      unread.length >= HEADER_BYTES + unread.readUInt32LE(1)
    ) {
      const end = HEADER_BYTES + unread.readUInt32LE(1);
      take(unread[0], unread.subarray(HEADER_BYTES, end));
      unread = unread.subarray(end);
    }
  });
}
