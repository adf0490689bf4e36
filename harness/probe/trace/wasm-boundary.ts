// Watches what crosses between JavaScript and WASM, whose own code is not traced.
import { LIMITS } from '../../contract/limits.ts';
import type { BoundaryRequest, BoundaryResult, Crossing } from '../../contract/trace.ts';
import { replace } from '../ambient.ts';
import { toBase64 } from '../encoding.ts';
import type { RunTracker } from '../tracker.ts';
import { combine, encodeValue, hashValue } from './values.ts';

/** Each costs a hash of the whole memory. */
const MOST_LISTED = 500;

type Instantiated = WebAssembly.Instance | WebAssembly.WebAssemblyInstantiatedSource;

export class WasmBoundary {
  private readonly request: BoundaryRequest;
  private readonly tracker: RunTracker;
  private readonly crossings: Crossing[] = [];
  private hash: number | undefined;
  private dump: string | undefined;
  /** The one that the sim last called into. A late join or a rerun may have made another. */
  private memory: WebAssembly.Memory | undefined;

  constructor(request: BoundaryRequest, tracker: RunTracker) {
    this.request = request;
    this.tracker = tracker;
  }

  install(): void {
    for (const name of ['instantiate', 'instantiateStreaming']) {
      const original = Reflect.get(WebAssembly, name) as
        ((...args: unknown[]) => Promise<Instantiated>) | undefined;
      if (!original) continue;
      replace(WebAssembly, name, async (source: unknown, imports: unknown, ...rest: unknown[]) => {
        const owner = {};
        const made = await original(source, this.watchImports(imports, owner), ...rest);
        return 'instance' in made
          ? { ...made, instance: this.watchExports(made.instance, owner) }
          : this.watchExports(made, owner);
      });
    }
    const construct = (
      Instance: typeof WebAssembly.Instance,
      [module, imports]: unknown[],
    ): object => {
      const owner = {};
      return this.watchExports(
        new Instance(module as WebAssembly.Module, this.watchImports(imports, owner)),
        owner,
      );
    };
    replace(WebAssembly, 'Instance', new Proxy(WebAssembly.Instance, { construct }));
  }

  result(): BoundaryResult | undefined {
    if (this.hash === undefined) return undefined;
    if (this.request.listStep !== undefined) this.list('end', '', '');
    return {
      hash: combine(this.hash, this.hashMemory()),
      crossings: this.crossings,
      memory: this.dump,
    };
  }

  /** Proxies, since some loaders make up their imports as they are asked for. */
  private watchImports(imports: unknown, owner: MemoryOwner): WebAssembly.Imports {
    const spaceOf = (space: string): object | undefined => {
      const members = Reflect.get(Object(imports), space) as object | undefined;
      const get = (_: object, name: string): unknown =>
        this.watch('import', `${space}.${name}`, Reflect.get(Object(members), name), owner);
      return members && new Proxy({}, { get });
    };
    return new Proxy({}, { get: (_, space: string) => spaceOf(space) });
  }

  private watchExports(instance: WebAssembly.Instance, owner: MemoryOwner): WebAssembly.Instance {
    const exports = Object.entries(instance.exports).map(
      ([name, value]) => [name, this.watch('export', name, value, owner)] as const,
    );
    if (!this.tracker.isAside) {
      this.hash ??= 0;
      this.memory = owner.memory ?? this.memory;
    }
    return Object.defineProperty(instance, 'exports', { value: Object.fromEntries(exports) });
  }

  private watch(kind: Crossing['kind'], name: string, value: unknown, owner: MemoryOwner): unknown {
    if (value instanceof WebAssembly.Memory) owner.memory = value;
    if (typeof value !== 'function') return value;
    return (...args: unknown[]): unknown => {
      const result: unknown = Reflect.apply(value, undefined, args);
      if (this.tracker.isAside) return result;
      this.memory = owner.memory ?? this.memory;
      this.hash = [...args, result].reduce<number>(
        (hash, item) => combine(hash, hashValue(item, false)),
        this.hash ?? 0,
      );
      if (
        (this.tracker.step ?? 0) === this.request.listStep &&
        this.crossings.length < MOST_LISTED
      ) {
        const given = args.map((item) => encodeValue(item, false)).join(', ');
        this.list(kind, name, `(${given}) gave ${encodeValue(result, false)}`);
      }
      return result;
    };
  }

  private list(kind: Crossing['kind'], name: string, values: string): void {
    if (this.crossings.length === this.request.dumpIndex)
      this.dump = toBase64(new Uint8Array(this.buffer()).subarray(0, LIMITS.dumpedStateBytes));
    const stack = new Error().stack ?? '';
    this.crossings.push({ kind, name, values, memoryHash: this.hashMemory(), stack });
  }

  private hashMemory(): number {
    const words = new Int32Array(this.buffer());
    let hash = 0;
    for (let index = 0; index < words.length; index++) hash = combine(hash, words[index]!);
    return hash;
  }

  private buffer(): ArrayBuffer {
    return this.memory?.buffer ?? new ArrayBuffer(0);
  }
}

interface MemoryOwner {
  memory?: WebAssembly.Memory;
}
