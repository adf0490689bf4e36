// Any data as bytes. This folder needs nothing from the rest of the probe, so a game can ship it.
import { show } from '../../system/words.ts';
import { KIND, PARTS, StateError, TAG, type Kind } from './format.ts';
import { IgnorePatterns, type Scope } from './ignore.ts';
import { isDetached, isPlainPrototype, kindOf, tagOf } from './kinds.ts';
import { findHiddenFields, isIndex, Tally } from './omissions.ts';
import type { Step } from './path.ts';
import { ObjectQueue, pathOf, type Visit } from './queue.ts';
import { Shapes } from './shapes.ts';
import { ByteWriter, type ChunkSink, type Workspace } from './writer.ts';

const TYPED_ARRAY = Object.getPrototypeOf(Uint8Array.prototype) as object;

/**
 * Walks breadth first. That needs no stack, and it reaches each object by its shortest path,
 * however many back references there are.
 */
export class StateEncoder {
  private readonly patterns: IgnorePatterns;
  private readonly out: ByteWriter;
  private readonly queue = new ObjectQueue();
  private readonly shapes = new Shapes();
  private readonly kinds = new WeakMap<object, Kind>();
  private readonly unhashable = new Tally();
  private readonly hidden = new Tally();
  /** The object whose body is being written. */
  private visit: Visit | undefined;

  constructor(ignore: readonly string[] = [], workspace?: Workspace) {
    this.patterns = new IgnorePatterns(ignore);
    this.out = new ByteWriter(workspace);
  }

  /** The search for hidden fields is slow, and changes only the notices. */
  encode(state: unknown, sink: ChunkSink, { findsHiddenFields = false } = {}): void {
    const { queue, out } = this;
    for (const part of [queue, this.unhashable, this.hidden]) part.begin();
    out.begin(sink);
    this.visit = undefined;
    try {
      this.value(state, this.patterns.root, undefined);
      for (let number = 0; (this.visit = queue.at(number)); number++)
        this.body(this.visit, findsHiddenFields);
      out.flush();
    } catch (error) {
      const reason =
        error instanceof StateError
          ? error.message
          : `could not be read: ${String(error)}. Map it to data, or ignore what throws.`;
      const path = pathOf(this.visit);
      throw new StateError(`${this.visit?.parent ? `${path} in state()` : path} ${reason}`);
    }
    queue.end();
  }

  /** What the bytes so far have left out, in words. */
  notices(): string[] {
    const values = this.unhashable.describe('value');
    const fields = this.hidden.describe('field');
    return [
      values &&
        `state() holds ${values.count} that cannot be hashed (functions, promises, weak collections or DOM nodes): ${values.paths}`,
      fields &&
        `state() holds ${fields.count} that cannot be hashed (private, inherited, non-enumerable, under a symbol or on an array): ${fields.paths}`,
      ...[...this.patterns.unmatched].map(
        (pattern) => `the ignore pattern ${show(pattern)} matched nothing in state()`,
      ),
    ].filter((notice) => notice !== undefined);
  }

  private value(value: unknown, scope: Scope, step: Step | undefined): void {
    const { out } = this;
    if (typeof value === 'number') {
      out.number(value);
    } else if (typeof value === 'object' && value !== null) {
      const known = this.queue.add(value, scope, this.visit, step);
      out.byte(known === undefined ? TAG.newObject : TAG.knownObject);
      if (known !== undefined) out.count(known);
    } else if (typeof value === 'string') {
      out.byte(TAG.string);
      out.text(value);
    } else if (typeof value === 'boolean') {
      out.byte(value ? TAG.true : TAG.false);
    } else {
      this.rareValue(value, step);
    }
  }

  private rareValue(value: unknown, step: Step | undefined): void {
    const { out } = this;
    if (value === null || value === undefined) {
      out.byte(value === null ? TAG.null : TAG.undefined);
    } else if (typeof value === 'bigint') {
      out.byte(TAG.bigint);
      out.text(value.toString());
    } else if (typeof value === 'symbol' && value.description) {
      out.byte(TAG.symbol);
      out.text(value.description);
    } else {
      out.byte(TAG.unhashable);
      this.unhashable.add(this.visit, step);
    }
  }

  private body(visit: Visit, findsHiddenFields: boolean): void {
    const { object, scope } = visit;
    const kind = (visit.kind ??= this.classify(visit));
    this.out.byte(kind);
    if (kind === KIND.unhashable) {
      this.unhashable.add(visit.parent, visit.step);
      return;
    }
    const keys = this.contents(visit, kind);
    if (keys.length === 0) {
      this.out.count(0);
    } else {
      const { header, fields } = (visit.shape = this.shapes.find(keys, scope, visit.shape));
      this.out.raw(header);
      for (const field of fields)
        this.value((object as Record<string, unknown>)[field.key], field.scope, field.key);
    }
    if (findsHiddenFields) findHiddenFields(visit, kind, keys, this.hidden);
  }

  private classify(visit: Visit): Kind {
    const { object } = visit;
    const prototype = Object.getPrototypeOf(object) as object | null;
    visit.isPlainArray = prototype === Array.prototype;
    if (Array.isArray(object)) return KIND.array;
    if (ArrayBuffer.isView(object)) return KIND.bytes;
    if (prototype === Object.prototype || prototype === null) return KIND.object;
    let kind = this.kinds.get(prototype);
    if (kind === undefined) this.kinds.set(prototype, (kind = kindOf(object)));
    return kind;
  }

  /** Writes what an object holds besides fields, and gives the keys of its fields. */
  private contents({ object, scope, isPlainArray }: Visit, kind: Kind): string[] {
    if (kind === KIND.array) {
      this.items(object as unknown[], scope);
      // Listing an array's keys costs more than all the rest, so only a subclass pays for it.
      return isPlainArray ? [] : Object.keys(object).filter((key) => !isIndex(key));
    }
    if (kind === KIND.bytes) {
      this.bytes(object as ArrayBufferView | ArrayBufferLike);
      return [];
    }
    const keys = Object.keys(object);
    if (kind === KIND.map) this.entries(object as Map<unknown, unknown>, scope);
    else if (kind === KIND.set) this.members(object as Set<unknown>, scope);
    else if (kind !== KIND.object) this.parts(object, kind, scope);
    else if (keys.length === 0 && !isPlainPrototype(Object.getPrototypeOf(object))) {
      throw new StateError(
        `is ${show(object)} that shows no field, so nothing in it would be checked. Map it to data, or add its path to ignore.`,
      );
    }
    return keys;
  }

  private items(array: unknown[], scope: Scope): void {
    const { length } = array;
    this.out.expect(length);
    this.out.count(length);
    for (let index = 0; index < length; index++) {
      const itemScope = scope.item(index);
      const item = itemScope.isIgnored ? undefined : array[index];
      if (itemScope.isIgnored) this.out.byte(TAG.ignored);
      else if (item === undefined && !(index in array)) this.out.byte(TAG.hole);
      else this.value(item, itemScope, index);
    }
  }

  private entries(map: Map<unknown, unknown>, scope: Scope): void {
    const kept = list(map).flatMap(([key, value], index) => {
      const hasName = Object(key) !== key;
      const inner = hasName ? scope.child(String(key)) : scope.item(index);
      return inner.isIgnored ? [] : { key, value, index, hasName, inner };
    });
    this.out.count(kept.length);
    for (const { key, value, index, hasName, inner } of kept) {
      const keyStep: Step = { spread: '.keys()', index };
      if (hasName) this.value(key, scope, keyStep);
      else this.unlessIgnored(key, scope.child('keys()').item(index), keyStep);
      this.value(value, inner, hasName ? { get: key } : { spread: '.values()', index });
    }
  }

  private members(set: Set<unknown>, scope: Scope): void {
    const members = list(set);
    this.out.count(members.length);
    members.forEach(([, member], index) =>
      this.unlessIgnored(member, scope.item(index), { spread: '', index }),
    );
  }

  private parts(object: object, kind: Kind, scope: Scope): void {
    for (const part of PARTS[kind] ?? []) {
      const member: unknown = Reflect.get(object, part.replace('()', ''));
      const value: unknown = part.endsWith('()') ? (member as () => unknown).call(object) : member;
      this.unlessIgnored(value, scope.child(part), { part });
    }
  }

  private unlessIgnored(value: unknown, scope: Scope, step: Step): void {
    if (scope.isIgnored) this.out.byte(TAG.ignored);
    else this.value(value, scope, step);
  }

  private bytes(source: ArrayBufferView | ArrayBufferLike): void {
    const isView = ArrayBuffer.isView(source);
    const buffer = isView ? source.buffer : source;
    if (buffer.byteLength === 0 && isDetached(buffer)) {
      throw new StateError(
        'is detached, as a view is when its WASM memory has grown. Make a new one in each state().',
      );
    }
    // A subclass can give itself another tag, and cannot change this one.
    const arrayType = Reflect.get(TYPED_ARRAY, Symbol.toStringTag, source) as string | undefined;
    const type = arrayType ?? (isView ? tagOf(source) : 'ArrayBuffer');
    this.out.expect(source.byteLength);
    this.out.text(type);
    this.out.count(source.byteLength);
    const offset = isView ? source.byteOffset : 0;
    this.out.elements(new Uint8Array(buffer, offset, source.byteLength), type);
  }
}

/**
 * By its own `forEach`, since the proxies of Vue and the drafts of immer keep their data elsewhere.
 */
function list(collection: Map<unknown, unknown> | Set<unknown>): [unknown, unknown][] {
  const entries: [unknown, unknown][] = [];
  collection.forEach((value: unknown, key: unknown) => entries.push([key, value]));
  if (entries.length === collection.size) return entries;
  throw new StateError(
    `has the size ${show(collection.size)}, and its forEach() gives ${entries.length}. Map it to data.`,
  );
}
