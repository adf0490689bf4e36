// Loaded first into Windows Node under Wine, which can read and write a Unix pipe as a file but cannot open it as a stream.
import { createReadStream, writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';

const streams = { stdin: createReadStream('', { fd: 0 }), stdout: writer(1), stderr: writer(2) };
for (const [name, value] of Object.entries(streams))
  Object.defineProperty(process, name, { value });

function writer(fd: number): Writable {
  const stream = new Writable({
    write(chunk: Buffer, _encoding, done) {
      writeFileSync(fd, chunk);
      done();
    },
  });
  return Object.assign(stream, { fd });
}
