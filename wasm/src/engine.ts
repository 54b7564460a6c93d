import type { Arguments, Call } from "./call.js";
import { arrayTypes, dtypes, type DType, type TypedArray } from "./dtype.js";
import { misuse, OpscopeError, type Outcome } from "./errors.js";
import { Lifetimes } from "./lifetime.js";
import type { Note } from "./messages.js";
import type { EngineModule } from "./module.js";
import { isPlainObject, type PyValue } from "./py.js";
import { Tensor, type TensorLayout, type TensorOwner } from "./tensor.js";
import { Wire } from "./wire.js";

const replied = 0;
const failed = -1;

/** A framework's function, resolved once. */
export interface Callee {
  id: number;
  /** How an error names it. */
  subject: string;
}

/** A call in the form that a service reads with `Request::call`. */
export function encodeCall({ framework, name, args, kwargs = {}, init }: Call): unknown[] {
  return [framework, name, args, kwargs, init?.args ?? [], init?.kwargs ?? {}];
}

/** Turns Python-typed dicts and lists back into plain JavaScript. */
export function plain(value: unknown): unknown {
  const forced = value as PyValue | null;
  if (typeof forced !== "object" || forced === null) return value;
  if (forced.type === "dict")
    return Object.fromEntries(forced.value.map(([key, item]) => [key as string, plain(item)]));
  return Array.isArray(forced.value) ? forced.value.map(plain) : forced.value;
}

/** One instance of the WebAssembly module. Every crossing into it goes through here. */
export class Engine implements TensorOwner {
  readonly lifetimes: Lifetimes;
  readonly #module: EngineModule;
  readonly #wire: Wire;
  readonly #callees = new Map<string, Callee>();

  constructor(module: EngineModule) {
    this.#module = module;
    this.#wire = new Wire(module, this);
    this.lifetimes = new Lifetimes(this, (handle) => module.release(handle));
  }

  callee(framework: string, name: string): Callee {
    const subject = `${framework}.${name}`;
    let callee = this.#callees.get(subject);
    if (!callee) {
      callee = {
        id: this.service<number>("callee", framework, name),
        subject: framework === "opscope" ? name : subject,
      };
      this.#callees.set(subject, callee);
    }
    return callee;
  }

  /** A call from the public API: a trailing plain object holds the keywords. */
  call(callee: Callee, args: readonly unknown[], init?: Arguments): unknown {
    const last = args[args.length - 1];
    const keywords = !(last instanceof Tensor) && isPlainObject(last) ? last : undefined;
    const status = this.#send(
      callee,
      args,
      keywords ? args.length - 1 : args.length,
      keywords,
      init,
      false,
      0,
    );
    return this.#result(status, false);
  }

  callMethod(framework: string, name: string, args: unknown[]): unknown {
    return this.call(this.callee(framework, name), args);
  }

  /** A call given as data, with its result in Python's types. */
  invoke({ framework, name, args, kwargs, init }: Call): unknown {
    return this.#result(
      this.#send(this.callee(framework, name), args, args.length, kwargs, init, false, 0),
      true,
    );
  }

  observe(
    { framework, name, args, kwargs, init }: Call,
    mostElements = Infinity,
  ): { result: unknown; quirks: Note[] } {
    this.#send(this.callee(framework, name), args, args.length, kwargs, init, true, mostElements);
    const [result, returned, quirks] = (this.#wire.readReply(true) as PyValue<"list">).value as [
      unknown,
      number,
      unknown,
    ];
    return { result: returned < 0 ? result : this.#wire.tensors[returned], quirks: plain(quirks) as Note[] };
  }

  /** Asks one of wasm/services/. The reply is plain JavaScript. */
  service<Reply>(name: string, ...args: unknown[]): Reply {
    return this.#ask(name, args, false) as Reply;
  }

  /** As `service`, with the reply in Python's types. */
  typedService(name: string, ...args: unknown[]): unknown {
    return this.#ask(name, args, true);
  }

  /** `shape` holds whole numbers whose product is the array's length. */
  upload(data: TypedArray, shape: readonly number[], dtype: DType): Tensor {
    this.#wire.start();
    for (const size of shape) this.#wire.put(size);
    const handle = this.#checked(this.#module.create(dtypes.indexOf(dtype), shape.length), "tensor");
    const ArrayType = data.constructor as (typeof arrayTypes)[DType];
    const address = this.#module.address(handle);
    // A Buffer's constructor is deprecated, and its bytes are all that matters.
    const target =
      data.BYTES_PER_ELEMENT === 1
        ? new Uint8Array(this.#module.HEAPU8.buffer, address, data.length)
        : new ArrayType(this.#module.HEAPU8.buffer, address, data.length);
    target.set(data as never);
    return this.adopt(handle);
  }

  adopt(handle: number): Tensor {
    const tensor = new Tensor(this, handle);
    this.lifetimes.track(tensor);
    return tensor;
  }

  release(tensor: Tensor, handle: number): void {
    this.lifetimes.forget(tensor, handle);
    this.#module.release(handle);
  }

  layout(handle: number): TensorLayout {
    const words = this.#wire.words;
    const rank = this.#module.layout(handle);
    const layout: TensorLayout = { dtype: dtypes[words[0]], shape: [], strides: [] };
    for (let axis = 0; axis < rank; axis++) {
      layout.shape.push(words[1 + axis]);
      layout.strides.push(words[1 + rank + axis]);
    }
    return layout;
  }

  read(handle: number): TypedArray {
    const address = this.#checked(this.#module.read(handle), "data");
    try {
      const words = this.#wire.words;
      const ArrayType = arrayTypes[dtypes[words[0]]];
      // Unlike slice(), the constructor does not fill the copy with zeros first.
      return new ArrayType(new ArrayType(this.#module.HEAPU8.buffer, address, words[1]) as never);
    } finally {
      this.#module.finishReading();
    }
  }

  #send(
    callee: Callee,
    args: readonly unknown[],
    count: number,
    keywords: Arguments["kwargs"],
    init: Arguments | undefined,
    observe: boolean,
    mostElements: number,
  ): number {
    const wire = this.#wire;
    const ticket = wire.start();
    wire.put(callee.id);
    wire.writeSequence(args, count);
    wire.writeKeywords(keywords);
    if (init) {
      wire.writeSequence(init.args, init.args.length);
      wire.writeKeywords(init.kwargs);
    }
    const words = wire.finish(ticket);
    return this.#checked(
      this.#module.call(words, wire.tensors.length, observe, mostElements),
      callee.subject,
    );
  }

  #ask(name: string, args: unknown[], pythonTypes: boolean): unknown {
    const wire = this.#wire;
    const ticket = wire.start();
    wire.write(name);
    wire.write(args);
    this.#checked(this.#module.service(wire.finish(ticket), wire.tensors.length));
    return wire.readReply(pythonTypes);
  }

  #result(status: number, pythonTypes: boolean): unknown {
    if (status > replied) return this.adopt(status);
    return status === replied ? this.#wire.readReply(pythonTypes) : this.#wire.tensors[failed - 1 - status];
  }

  #checked(status: number, subject?: string): number {
    if (status === failed) throw new OpscopeError(this.#wire.readReply(false) as Outcome, subject);
    return status;
  }
}

const engines = new WeakMap<object, Engine>();

export function attachEngine(ops: object, engine: Engine): void {
  engines.set(ops, engine);
}

export function engineOf(ops: object): Engine {
  const engine = engines.get(ops);
  if (!engine) throw misuse("api/not-an-instance");
  return engine;
}
