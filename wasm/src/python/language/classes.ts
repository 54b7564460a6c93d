import { raise, unmodelled } from "../failure.js";
import { meter } from "../limits.js";
import { noAttribute, unless } from "./attributes.js";
import { Builtin } from "./native.js";
import { binaryMethod, unaryMethod } from "./operators.js";
import { walkTemporary } from "./temporaries.js";
import {
  type Keywords,
  NOT_IMPLEMENTED,
  NO_KEYWORDS,
  PyObject,
  type Value,
  asIndex,
  asString,
  call,
  isObject,
  truth,
  unsupported,
} from "./values.js";

/** A class member that depends on how it is reached: a function, a property, a class method. */
export abstract class Descriptor extends PyObject {
  abstract bind(instance: Instance | null, owner: Class): Value;
}

export function boundTo(self: Value, method: Value): Builtin {
  const run = (args: Value[], keywords: Keywords) => call(method, [self, ...args], keywords);
  return new Builtin("method", run, [self, method]);
}

/** What `property`, `staticmethod` and `classmethod` make, and a method written in TypeScript. */
export class Wrapped extends Descriptor {
  constructor(
    readonly typeName: "property" | "staticmethod" | "classmethod" | "method",
    private readonly body: Value,
  ) {
    super();
  }

  bind(instance: Instance | null, owner: Class): Value {
    if (this.typeName === "classmethod") return boundTo(owner, this.body);
    if (this.typeName === "staticmethod" || !instance) return this.body;
    return this.typeName === "property" ? call(this.body, [instance]) : boundTo(instance, this.body);
  }

  override attribute(name: string): Value {
    return unmodelled(`${this.typeName}.${name}`);
  }

  override call(args: Value[], keywords: Keywords): Value {
    return call(this.body, args, keywords);
  }

  override references(): Iterable<Value> {
    return [this.body];
  }
}

export class Class extends PyObject {
  readonly typeName = "type";
  /** This class and its ancestors, in the order of lookup. */
  readonly lineage: readonly Class[];

  /** Only a snippet's own classes, whose module is "__main__", can be changed. */
  constructor(
    readonly module: string,
    readonly name: string,
    bases: readonly Class[] = [],
    readonly members = new Map<string, Value>(),
    /** The names that its body annotates, which are a dataclass's fields. */
    readonly annotated: readonly string[] = [],
  ) {
    super();
    const ancestors = bases.flatMap((base) => base.lineage);
    meter.items(ancestors.length);
    this.lineage = [this, ...[...new Set(ancestors.reverse())].reverse()];
  }

  /** The member as `instance` sees it, looking only past `after` if that is given. */
  find(name: string, instance: Instance | null, after?: Class): Value | undefined {
    const lineage = after ? this.lineage.slice(this.lineage.indexOf(after) + 1) : this.lineage;
    const member = lineage.find((ancestor) => ancestor.members.has(name))?.members.get(name);
    return member instanceof Descriptor ? member.bind(instance, this) : member;
  }

  override attribute(name: string): Value | undefined {
    return name === "__name__" ? this.name : this.find(name, null);
  }

  override setAttribute(name: string, value: Value): void {
    if (this.module !== "__main__") unsupported(this, `.${name} = …`);
    this.members.set(name, value);
  }

  override call(args: Value[], keywords: Keywords): Value {
    const instance = new Instance(this);
    const count = args.length + keywords.size;
    if (instance.special("__init__", args, keywords) === undefined && count > 0) {
      raise("TypeError", "python/argument-count", { name: this.name, most: 0, count });
    }
    return instance;
  }

  /** `Dataset[int]` in a list of bases. */
  override item(): Value {
    return this;
  }

  override includes(value: Value): boolean {
    const type = isObject(value) ? value.type?.() : null;
    return type instanceof Class && type.lineage.includes(this);
  }

  override references(): Iterable<Value> {
    return [...this.members.values(), ...this.lineage];
  }

  override repr(): string {
    return `<class '${this.module ? `${this.module}.` : ""}${this.name}'>`;
  }
}

/** A class whose methods are written in TypeScript. Each takes its instance first. */
export function nativeClass(path: string, bases: Class[], methods: [string, Value][] = []): Class {
  const members = new Map(methods.map(([name, body]) => [name, new Wrapped("method", body)]));
  const dot = path.lastIndexOf(".");
  return new Class(path.slice(0, Math.max(dot, 0)), path.slice(dot + 1), bases, members);
}

export class Instance extends PyObject {
  readonly typeName: string;
  readonly fields = new Map<string, Value>();

  constructor(readonly owner: Class) {
    super();
    meter.spend(8);
    this.typeName = owner.name;
  }

  /** Calls a special method, or gives undefined where the class has none. */
  special(name: string, args: Value[] = [], keywords = NO_KEYWORDS): Value | undefined {
    const method = this.owner.find(name, this);
    const result = method === undefined ? undefined : call(method, args, keywords);
    return result === NOT_IMPLEMENTED ? undefined : result;
  }

  private required(name: string, args: Value[] = [], keywords?: Keywords): Value {
    const result = this.special(name, args, keywords);
    return result === undefined ? unsupported(this, name) : result;
  }

  private has(name: string): boolean {
    return this.owner.find(name, null) !== undefined;
  }

  override type(): Class {
    return this.owner;
  }

  override attribute(name: string): Value | undefined {
    if (this.fields.has(name)) return this.fields.get(name);
    if (name === "__class__") return this.owner;
    const member = this.owner.find(name, this);
    return member === undefined ? this.special("__getattr__", [name]) : member;
  }

  override setAttribute(name: string, value: Value): void {
    this.fields.set(name, value);
  }

  override call(args: Value[], keywords: Keywords): Value {
    return this.required("__call__", args, keywords);
  }

  override item(key: Value): Value {
    return this.required("__getitem__", [key]);
  }

  override setItem(key: Value, value: Value): void {
    this.required("__setitem__", [key, value]);
  }

  override length(): number {
    return asIndex(this.required("__len__"));
  }

  override truth(): boolean {
    return truth(this.special("__bool__") ?? this.special("__len__") ?? true);
  }

  override contains(value: Value): boolean | undefined {
    return this.has("__contains__") ? truth(this.required("__contains__", [value])) : undefined;
  }

  override iterate(): Iterable<Value> {
    if (!this.has("__iter__")) {
      if (!this.has("__getitem__")) unsupported(this, "iter()");
      return until("IndexError", (index) => this.item(index));
    }
    const iterator = this.required("__iter__");
    if (!(iterator instanceof Instance)) return walkTemporary(iterator);
    return walkTemporary(
      iterator,
      until("StopIteration", () => iterator.required("__next__")),
    );
  }

  override binary(operator: string, other: Value, reflected: boolean): Value | undefined {
    const result = this.special(binaryMethod(operator, reflected ? "r" : ""), [other]);
    if (result !== undefined || operator !== "!=") return result;
    const equal = this.special("__eq__", [other]);
    return equal === undefined ? undefined : !truth(equal);
  }

  override update(operator: string, other: Value): Value | undefined {
    return this.special(binaryMethod(operator, "i"), [other]);
  }

  override unary(operator: string): Value | undefined {
    return this.special(unaryMethod(operator));
  }

  override references(): Iterable<Value> {
    return [this.owner, ...this.fields.values()];
  }

  override repr(): string {
    return asString(this.special("__repr__") ?? `<${this.owner.module}.${this.typeName} object>`);
  }

  override str(): string {
    return asString(this.special("__str__") ?? this.repr());
  }
}

function* until(exception: string, next: (index: bigint) => Value): Iterable<Value> {
  for (let index = 0n; ; index++) {
    const value = unless(exception, () => next(index));
    if (value === undefined) return;
    yield value;
  }
}

export class Super extends PyObject {
  readonly typeName = "super";

  constructor(
    private readonly after: Class,
    private readonly self: Instance,
  ) {
    super();
  }

  override attribute(name: string): Value {
    const member = this.self.owner.find(name, this.self, this.after);
    if (member !== undefined) return member;
    return name === "__init__" ? new Builtin(name, () => null) : noAttribute(this, name);
  }

  override references(): Iterable<Value> {
    return [this.self];
  }
}
