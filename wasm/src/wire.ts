// Values cross to and from the engine as doubles in one reused buffer. wasm/boundary/wire.hpp is the other end.
import { misuse, pastLimit } from "./errors.js";
import type { EngineModule } from "./module.js";
import { isPlainObject, isPyValue, py, type PyValue } from "./py.js";
import { handleOf, Tensor, type TensorOwner } from "./tensor.js";

const enum Tag {
  None,
  Bool,
  Int,
  Float,
  Text,
  Sequence,
  List,
  Tuple,
  Dict,
  Slice,
  Ellipsis,
  Tensor,
  BigInt,
  NamedTuple,
  Str,
}

const containerTags = { list: Tag.List, tuple: Tag.Tuple, slice: Tag.Slice };
const deepestNesting = 64;
/** A number takes two words, and about 100 bytes while the engine reads it. */
const mostWords = 1 << 23;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Wire {
  /** The tensors written so far, in order. */
  readonly tensors: Tensor[] = [];
  #words: Float64Array = new Float64Array(0);
  #capacity = 1024;
  #at = 0;
  #requests = 0;

  constructor(
    private readonly module: EngineModule,
    private readonly owner: TensorOwner,
  ) {}

  /** The buffer, for a short answer that the engine puts there without tags. It ends any request under way. */
  get words(): Float64Array {
    this.start();
    return this.#words;
  }

  /** Starts a request, and returns the ticket that `finish` wants. */
  start(): number {
    // A view is emptied when memory grows.
    if (this.#words.length === 0) this.#look();
    this.#at = 0;
    while (this.tensors.length > 0) this.tensors.pop();
    return ++this.#requests;
  }

  /** Appends the tensors' handles, and returns how many words came before them. */
  finish(ticket: number): number {
    if (ticket !== this.#requests) throw misuse("api/reentered");
    const count = this.#at;
    for (const tensor of this.tensors) this.put(handleOf(tensor, this.owner));
    return count;
  }

  put(word: number): void {
    if (this.#at === this.#capacity) this.#grow();
    this.#words[this.#at++] = word;
  }

  writeSequence(items: readonly unknown[], count: number, depth = 0, tag = Tag.Sequence): void {
    this.put(tag);
    this.put(count);
    for (let i = 0; i < count; i++) this.write(items[i], depth + 1);
  }

  /** A keyword whose value is undefined is left out. */
  writeKeywords(keywords: Readonly<Record<string, unknown>> | undefined, depth = 0): void {
    this.put(Tag.Dict);
    const countAt = this.#at;
    this.put(0);
    if (keywords === undefined) return;
    for (const name of Object.keys(keywords)) {
      const value = keywords[name];
      if (value === undefined) continue;
      this.put(Tag.Text);
      this.#writeText(name);
      this.write(value, depth + 1);
      this.#words[countAt]++;
    }
  }

  write(value: unknown, depth = 0): void {
    if (typeof value === "number") {
      this.put(Number.isSafeInteger(value) && !Object.is(value, -0) ? Tag.Int : Tag.Float);
      this.put(value);
    } else if (value instanceof Tensor) {
      this.put(Tag.Tensor);
      this.tensors.push(value);
    } else if (typeof value === "boolean") {
      this.put(Tag.Bool);
      this.put(value ? 1 : 0);
    } else if (typeof value === "string") {
      this.put(Tag.Text);
      this.#writeText(value);
    } else if (value === null || value === undefined) {
      this.put(Tag.None);
    } else if (typeof value === "bigint") {
      if (value < -(2n ** 63n) || value >= 2n ** 64n) throw pastLimit("api/integer-too-large", { value });
      this.put(Tag.BigInt);
      this.put(Number(value >> 32n));
      this.put(Number(BigInt.asUintN(32, value)));
    } else {
      this.#writeContainer(value, depth);
    }
  }

  /** Reads the engine's reply. With `pythonTypes`, floats and containers come as `PyValue`s. */
  readReply(pythonTypes: boolean): unknown {
    // A long reply moves the buffer.
    this.#look();
    this.#at = 0;
    return this.#read(pythonTypes);
  }

  #look(): void {
    const address = this.module.reserve(this.#capacity);
    if (address < 0) throw pastLimit("api/out-of-memory", {});
    this.#words = new Float64Array(this.module.HEAPU8.buffer, address);
  }

  #grow(): void {
    if (this.#capacity >= mostWords) throw pastLimit("api/too-many-items", { limit: mostWords / 2 });
    if (this.module.reserve(2 * this.#capacity) < 0) throw pastLimit("api/out-of-memory", {});
    this.#capacity *= 2;
    this.#look();
  }

  #writeText(text: string): void {
    const start = this.#at;
    this.put(text.length);
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code > 127) return this.#writeBytes(start, encoder.encode(text));
      this.put(code);
    }
  }

  #writeBytes(start: number, bytes: Uint8Array): void {
    this.#at = start;
    this.put(bytes.length);
    for (const byte of bytes) this.put(byte);
  }

  #writeContainer(value: unknown, depth: number): void {
    if (depth > deepestNesting) throw pastLimit("api/nesting", { limit: deepestNesting });
    if (Array.isArray(value)) return this.writeSequence(value, value.length, depth);
    if (isPyValue(value)) return this.#writeForced(value, depth);
    if (isPlainObject(value)) return this.writeKeywords(value, depth);
    if (value instanceof Map) return this.#writeForced(py.dict(value), depth);
    if (ArrayBuffer.isView(value)) throw misuse("api/typed-array");
    throw misuse("api/no-python-value", {
      type: (value as { constructor?: { name: string } }).constructor?.name ?? "object",
    });
  }

  #writeForced(forced: PyValue, depth: number): void {
    const writePairs = (pairs: readonly (readonly [unknown, unknown])[]): void => {
      this.put(pairs.length);
      for (const [key, item] of pairs) {
        this.write(key, depth + 1);
        this.write(item, depth + 1);
      }
    };
    if (forced.type === "float") {
      this.put(Tag.Float);
      this.put(forced.value);
    } else if (forced.type === "str") {
      this.put(Tag.Str);
      this.#writeText(forced.value);
    } else if (forced.type === "ellipsis") {
      this.put(Tag.Ellipsis);
    } else if (forced.type === "dict") {
      this.put(Tag.Dict);
      writePairs(forced.value);
    } else if (forced.fields) {
      this.put(Tag.NamedTuple);
      this.#writeText(forced.name ?? "");
      writePairs(forced.fields.map((field, i) => [field, forced.value[i]]));
    } else {
      if (!Array.isArray(forced.value))
        throw misuse("api/no-python-value", { type: `${typeof forced.value} inside py.${forced.type}()` });
      this.writeSequence(forced.value, forced.value.length, depth, containerTags[forced.type]);
    }
  }

  #next(): number {
    return this.#words[this.#at++];
  }

  #readText(): string {
    const length = this.#next();
    const end = this.#at + length;
    // Short ASCII is most of what crosses, and the decoder costs more than reading it.
    let text = "";
    for (let at = this.#at; at < end && length < 32 && this.#words[at] < 128; at++)
      text += String.fromCharCode(this.#words[at]);
    if (text.length < length) text = decoder.decode(new Uint8Array(this.#words.subarray(this.#at, end)));
    this.#at = end;
    return text;
  }

  #readPairs(pythonTypes: boolean): [unknown, unknown][] {
    const pairs: [unknown, unknown][] = [];
    for (let left = this.#next(); left > 0; left--)
      pairs.push([this.#read(pythonTypes), this.#read(pythonTypes)]);
    return pairs;
  }

  #read(pythonTypes: boolean): unknown {
    const tag: Tag = this.#next();
    switch (tag) {
      case Tag.None:
        return null;
      case Tag.Bool:
        return this.#next() !== 0;
      case Tag.Int:
        return this.#next();
      case Tag.Float:
        return pythonTypes ? py.float(this.#next()) : this.#next();
      case Tag.BigInt:
        return (BigInt(this.#next()) << 32n) + BigInt(this.#next());
      case Tag.Text:
        return this.#readText();
      case Tag.Ellipsis:
        return pythonTypes ? py.ellipsis : "...";
      case Tag.Tensor:
        return this.owner.adopt(this.#next());
      case Tag.Dict: {
        const pairs = this.#readPairs(pythonTypes);
        return pythonTypes ? py.dict(pairs) : Object.fromEntries(pairs as [string, unknown][]);
      }
      case Tag.NamedTuple: {
        const name = this.#readText();
        const pairs = this.#readPairs(pythonTypes) as [string, unknown][];
        const items = pairs.map(([, item]) => item);
        if (pythonTypes)
          return py.tuple(
            items,
            name,
            pairs.map(([field]) => field),
          );
        for (const [field, value] of pairs) Object.defineProperty(items, field, { value });
        return items;
      }
      default: {
        const items: unknown[] = [];
        for (let left = this.#next(); left > 0; left--) items.push(this.#read(pythonTypes));
        if (!pythonTypes) return items;
        return tag === Tag.Slice
          ? py.slice(items[0], items[1], items[2])
          : tag === Tag.Tuple
            ? py.tuple(items)
            : py.list(items);
      }
    }
  }
}
