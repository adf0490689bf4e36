// The device's end of adb's wire protocol, on loopback.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Duplex } from 'node:stream';

const HEADER_BYTES = 24;
const LARGEST_PAYLOAD_BYTES = 256 * 1024;
const VERSION_WITHOUT_CHECKSUMS = 0x0100_0001;
const BANNER = 'device::ro.product.model=stand-in;features=shell_v2,cmd';

/** `serve(service)` gives a function that takes the stream, or undefined to refuse it. Resolves to a function that pulls the cable. */
export async function listenForAdb(port, state, serve) {
  const sockets = new Set();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on('error', () => {}));
    if (state === 'offline') socket.resume();
    else converse(socket, state, serve);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}

function converse(socket, state, serve) {
  const streams = new Map();
  let lastId = 0;
  const send = (...message) => socket.write(encode(...message));
  const handlers = {
    CNXN: () =>
      state === 'unauthorized'
        ? send('AUTH', 1, 0, randomBytes(20))
        : send('CNXN', VERSION_WITHOUT_CHECKSUMS, LARGEST_PAYLOAD_BYTES, BANNER),
    // Each signature is refused, until adb offers its key and waits for a person to accept it.
    AUTH: (kind) => kind === 2 && handlers.CNXN(),
    OPEN(peer, _, payload) {
      const take = serve(payload.toString().replace(/\0$/, ''));
      if (!take) return send('CLSE', 0, peer);
      const id = ++lastId;
      streams.set(
        id,
        createStream((command, data) => send(command, id, peer, data)),
      );
      send('OKAY', id, peer);
      return take(streams.get(id));
    },
    WRTE(peer, id, payload) {
      send('OKAY', id, peer);
      streams.get(id)?.push(payload);
    },
    OKAY: (_, id) => streams.get(id)?.emit('acknowledged'),
    CLSE: (_, id) => streams.get(id)?.destroy(),
  };
  let unread = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    while (
      unread.length >= HEADER_BYTES &&
      unread.length >= HEADER_BYTES + unread.readUInt32LE(12)
    ) {
      const message = unread.subarray(0, HEADER_BYTES + unread.readUInt32LE(12));
      unread = unread.subarray(message.length);
      handlers[message.toString('ascii', 0, 4)]?.(
        message.readUInt32LE(4),
        message.readUInt32LE(8),
        message.subarray(HEADER_BYTES),
      );
    }
  });
  socket.on('close', () => streams.forEach((stream) => stream.destroy()));
}

function createStream(send) {
  return new Duplex({
    read() {},
    async write(chunk, _, done) {
      for (let start = 0; start < chunk.length; start += LARGEST_PAYLOAD_BYTES) {
        send('WRTE', chunk.subarray(start, start + LARGEST_PAYLOAD_BYTES));
        await new Promise((resolve) => this.once('acknowledged', resolve));
      }
      done();
    },
    final() {
      this.destroy();
    },
    destroy(_, done) {
      send('CLSE');
      done();
    },
  });
}

function encode(command, first, second, data = '') {
  const payload = Buffer.from(data);
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(command, 'ascii');
  const checksum =
    command === 'CNXN' || command === 'AUTH' ? payload.reduce((sum, byte) => sum + byte, 0) : 0;
  [first, second, payload.length, checksum, ~header.readUInt32LE(0) >>> 0].forEach((word, index) =>
    header.writeUInt32LE(word, 4 + index * 4),
  );
  return Buffer.concat([header, payload]);
}
