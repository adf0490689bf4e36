// What is pushed to the stand-in. A pushed executable is started directly, and no path from adb is used on this machine.
import { spawn } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  CLOSE_STDIN,
  EXIT,
  onShellPackets,
  shellPacket,
  STDERR,
  STDIN,
  STDOUT,
} from './shell-protocol.js';

const HEADER_BYTES = 8;

export class Files {
  #folder = mkdtempSync(join(tmpdir(), 'stand-in-'));
  /** From the device's paths to this machine's. */
  #paths = new Map();

  list() {
    return [...this.#paths.keys()];
  }

  makeRunnable(path) {
    if (this.#paths.has(path)) chmodSync(this.#paths.get(path), 0o755);
    return this.#paths.has(path);
  }

  forget(folder) {
    for (const path of this.list()) if (path.startsWith(`${folder}/`)) this.#paths.delete(path);
  }

  close() {
    rmSync(this.#folder, { recursive: true });
  }

  /** The part of adb's sync service that `push` uses. */
  serveSync(stream, failure) {
    let [unread, path, chunks] = [Buffer.alloc(0), '', []];
    const handlers = {
      STAT: () => stream.write(Buffer.concat([Buffer.from('STAT'), Buffer.alloc(12)])),
      SEND: (body) => ([path, chunks] = [body.toString().replace(/,\d+$/, ''), []]),
      DATA: (body) => chunks.push(body),
      DONE: () => {
        if (!failure) this.#store(path, Buffer.concat(chunks));
        stream.write(
          Buffer.concat([
            Buffer.from(failure ? 'FAIL' : 'OKAY'),
            Buffer.of(failure?.length ?? 0, 0, 0, 0),
            Buffer.from(failure ?? ''),
          ]),
        );
      },
      QUIT: () => stream.end(),
    };
    stream.on('data', (chunk) => {
      unread = Buffer.concat([unread, chunk]);
      while (unread.length >= HEADER_BYTES) {
        const kind = unread.toString('ascii', 0, 4);
        // DONE has a time in place of a length.
        const end = HEADER_BYTES + (kind === 'DONE' ? 0 : unread.readUInt32LE(4));
        if (unread.length < end) return;
        handlers[kind](unread.subarray(HEADER_BYTES, end));
        unread = unread.subarray(end);
      }
    });
  }

  /** `line` is `exec env NAME=VALUE... PROGRAM ARGUMENT...`. `onOutput` returns true to drop that output. */
  runPushed(line, stream, onOutput, emulator = []) {
    const words = line
      .match(/(?:'[^']*'|\\.|[^\s'\\])+/g)
      .slice(2)
      .map((word) => word.replace(/'([^']*)'|\\(.)/g, '$1$2'));
    const start = words.findIndex((word) => !/^\w+=/.test(word));
    const env = Object.fromEntries(words.slice(0, start).map((word) => word.split('=')));
    const program = this.#paths.get(words[start]) ?? join(this.#folder, 'none');
    const [file, ...args] = [...emulator, program, ...words.slice(start + 1)];
    const child = spawn(file, args, { env, cwd: this.#folder });
    child.on('error', () => {}).stdin.on('error', () => {});
    onShellPackets(stream, (kind, body) =>
      kind === STDIN ? child.stdin.write(body) : kind === CLOSE_STDIN && child.stdin.end(),
    );
    child.stdout.on('data', (bytes) => onOutput() || stream.write(shellPacket(STDOUT, bytes)));
    child.stderr.on('data', (bytes) => stream.write(shellPacket(STDERR, bytes)));
    child.on('close', (code, signal) =>
      stream.end(shellPacket(EXIT, [signal ? 128 + constants.signals[signal] : code])),
    );
    stream.on('close', () => child.kill('SIGHUP'));
  }

  #store(path, bytes) {
    const file = join(mkdtempSync(join(this.#folder, 'file-')), 'pushed');
    writeFileSync(file, bytes);
    this.#paths.set(path, file);
  }
}
