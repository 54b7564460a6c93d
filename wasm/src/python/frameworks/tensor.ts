import type { Tensor } from "../../tensor.js";
import { Failure, unmodelled } from "../failure.js";
import { BuiltinType } from "../language/builtin-types.js";
import { MIRRORED, badOperands, isNumeric } from "../language/compare.js";
import { format } from "../language/format.js";
import { identity } from "../language/hash.js";
import { Builtin } from "../language/native.js";
import { binaryMethod, unaryMethod } from "../language/operators.js";
import { List, Sequence } from "../language/sequences.js";
import { PyObject, type Site, type Value, truth, unsupported } from "../language/values.js";
import { meter } from "../limits.js";
import type { TensorRef } from "../types.js";
import { dtypeMember } from "./dtypes.js";
import { type Question, bytesOf, guarded, sizeOf } from "./engine.js";
import { familyOf, profileOf } from "./profiles.js";
import type { Invocation, Runtime } from "./runtime.js";
import { tensorMember } from "./tensor-members.js";

type Scalar = boolean | bigint | number;

/** A tensor as a snippet holds it: the engine's tensor, and the framework that made it. */
export class TensorValue extends PyObject {
  /** The variable that took it last. */
  name: string | null = null;
  /** Its entry among a step's outputs, which gets the first variable's name. */
  madeAs: TensorRef | undefined;
  random = false;
  gradient: "none" | "leaf" | "derived" = "none";
  /** It came from a MindSpore data pipeline or from `asnumpy()`, which shows in how it prints. */
  crossed = false;
  /** The class of a `Parameter`, which is a tensor in all but how it prints. */
  variable: string | undefined;
  readonly bytes: number;

  constructor(
    readonly runtime: Runtime,
    readonly tensor: Tensor,
    readonly framework: string,
    readonly id: number,
  ) {
    super();
    this.bytes = bytesOf(tensor);
  }

  get typePath(): string {
    return this.isArrayScalar() ? `numpy.${this.tensor.dtype}` : profileOf(this.framework).tensorType;
  }

  get typeName(): string {
    return this.typePath.replace(/.*\./, "");
  }

  /** As `np.float32(1)` is, and `np.array(1)` is not. */
  isArrayScalar(): boolean {
    return (
      this.framework === "numpy" && this.tensor.shape.length === 0 && this.runtime.engine.isWeak(this.tensor)
    );
  }

  label(name: string): void {
    this.name = name;
    if (this.madeAs) this.madeAs.name ??= name;
  }

  refer(tensor = this.tensor): TensorRef {
    return { id: this.id, framework: this.framework, name: this.name, tensor, random: this.random };
  }

  has(method: string): boolean {
    return this.runtime.lookup(this.framework, `Tensor.${method}`) === "function";
  }

  invoke(method: string, invocation: Invocation): Value {
    return this.runtime.invoke(this.framework, `Tensor.${method}`, {
      ...invocation,
      args: [this, ...invocation.args],
    });
  }

  /** Its elements as Python values, in row-major order. */
  cells(): Scalar[] {
    const { tensor, runtime } = this;
    if (!runtime.engine.inspector.hasValues(tensor)) throw new Failure("limit", "", "python/no-values");
    meter.items(sizeOf(tensor.shape));
    runtime.readsValues = true;
    runtime.drewInPython ||= this.random;
    const convert = tensor.dtype === "bool" ? Boolean : tensor.dtype.includes("float") ? Number : BigInt;
    return Array.from<number | bigint, Scalar>(
      guarded(() => tensor.data()),
      (cell) => convert(cell),
    );
  }

  /** Its one element, or the error that the framework raises when asked that way. */
  only(asked: Question): Scalar {
    this.runtime.engine.checkQuestion(this.framework, asked, this.tensor);
    return this.cells()[0] ?? false;
  }

  toList(): Value {
    const cells = this.cells();
    let next = 0;
    const nest = ([count, ...inner]: readonly number[]): Value => {
      if (count === undefined) return cells[next++] ?? null;
      meter.items(count);
      return new List(Array.from({ length: count }, () => nest(inner)));
    };
    const list = nest(this.tensor.shape);
    if (list instanceof List) list.origin = { kind: "list", id: this.id, items: [...list.items] };
    return list;
  }

  override type(): Value {
    const scalar = this.isArrayScalar() && dtypeMember(this.runtime, "numpy", "", this.tensor.dtype);
    return scalar || (this.runtime.members.get(this.typePath) ?? new BuiltinType(this.typePath));
  }

  override attribute(name: string, site: Site): Value {
    const { runtime, framework } = this;
    const own = tensorMember(this, name);
    if (own !== undefined) return own;
    const kind = runtime.lookup(framework, `Tensor.${name}`);
    if (kind === "property") return this.invoke(name, { args: [], site });
    // The engine's lists of names have neither private members nor a parameter's own.
    if (kind === "absent" && (this.variable || name.startsWith("_")))
      unmodelled(`${this.variable ?? "Tensor"}.${name}`);
    if (kind !== "function") return runtime.refuse(framework, `Tensor.${name}`);
    return new Builtin(
      name,
      (args, keywords, call) => this.invoke(name, { args, keywords, site: call, form: "method" }),
      [this],
    );
  }

  override setAttribute(name: string, value: Value): void {
    if (name !== "requires_grad" && name !== "stop_gradient") unmodelled(`Tensor.${name} = …`);
    this.gradient = truth(value) === (name === "requires_grad") ? "leaf" : "none";
  }

  override item(key: Value, site: Site): Value {
    return this.invoke("__getitem__", { args: [key], site });
  }

  override setItem(key: Value, value: Value, site: Site): void {
    this.invoke("__setitem__", { args: [key, value], site });
  }

  override length(): number {
    this.runtime.engine.checkQuestion(this.framework, "length", this.tensor);
    return this.tensor.shape[0];
  }

  override iterate(): Iterable<Value> {
    return this.rows(this.framework === "paddle" ? (this.tensor.shape[0] ?? 0) : this.length());
  }

  private *rows(count: number): Iterable<Value> {
    for (let row = 0n; row < count; row++) yield this.item(row, undefined);
  }

  override contains(value: Value): boolean {
    const matches = this.binary("==", value, false, undefined);
    return matches instanceof TensorValue && matches.cells().includes(true);
  }

  override truth(): boolean {
    return truth(this.only("truth"));
  }

  override scalar(): Scalar {
    return this.only("scalar");
  }

  override binary(operator: string, other: Value, reflected: boolean, site: Site): Value | undefined {
    if (!(other instanceof TensorValue || other instanceof Sequence || isNumeric(other))) return undefined;
    // NumPy gives way to the other frameworks' operators, and PyTorch's take no array on their left.
    if (
      !reflected &&
      this.framework === "numpy" &&
      other instanceof TensorValue &&
      other.framework !== "numpy"
    ) {
      return other.framework === "torch" && !this.isArrayScalar()
        ? badOperands(operator, this, other)
        : undefined;
    }

    // These leave it to Python, which repeats a sequence as often as one integer says.
    const counts = this.framework === "torch" ? sizeOf(this.tensor.shape) === 1 : this.isArrayScalar();
    if (other instanceof Sequence && operator === "*" && counts)
      return other.binary("*", this.scalar(), false);
    if (other instanceof Sequence && ["torch", "jax"].includes(this.framework)) return undefined;
    const method = binaryMethod(operator, reflected && !MIRRORED.has(operator) ? "r" : "");
    return this.invoke(method, { args: [this.operand(other)], site, ...(reflected && { form: "swapped" }) });
  }

  /** TensorFlow reads an array operand in its own tensor's dtype, short of dropping fractions. */
  private operand(other: Value): Value {
    if (this.framework !== "tensorflow" || !(other instanceof TensorValue) || other.framework !== "numpy")
      return other;
    const [own, given] = [this.tensor.dtype, other.tensor.dtype];
    const keeps = own === given || (given.includes("float") && !own.includes("float"));
    return keeps ? other : this.runtime.invoke("numpy", "asarray", { args: [other, own] });
  }

  override update(operator: string, other: Value, site: Site): Value | undefined {
    const method = binaryMethod(operator, "i");
    if (this.isArrayScalar() || this.runtime.lookup(this.framework, `Tensor.${method}`) === "absent")
      return undefined;
    if (!this.has(method) && !["torch", "numpy"].includes(this.framework)) return undefined;
    return this.invoke(method, { args: [other], site });
  }

  override unary(operator: string, site: Site): Value {
    return this.invoke(unaryMethod(operator), { args: [], site });
  }

  override hash(): string | null {
    if (this.isArrayScalar()) return String(this.scalar());
    return ["numpy", "jax", "tensorflow"].includes(this.framework) ? null : `#${String(identity(this))}`;
  }

  override format(spec: string): string {
    const scalar = this.tensor.shape.length === 0 && familyOf(this.framework) !== "mindspore";
    // JAX's bfloat16 scalar is not a Python float, and keeps its own digits.
    const ownDigits = spec === "" && this.tensor.dtype === "bfloat16" && this.framework === "jax";
    if (scalar && !ownDigits) return format(this.scalar(), spec);
    if (spec) unsupported(this, `format(…, "${spec}")`);
    return this.framework === "tensorflow" ? this.text("numpy", false) : this.str();
  }

  private text(framework: string, repr: boolean): string {
    const { runtime, gradient } = this;
    if (this.variable) unmodelled(`print(${this.variable})`);
    // Only PyTorch and Paddle have print options of their own.
    const options = runtime.printOptions.get(["torch", "paddle"].includes(framework) ? framework : "numpy");
    if (gradient === "derived" && framework === "torch") runtime.notice("gradient");
    const needsGradient = gradient === "leaf" || (gradient === "derived" && framework === "paddle");
    const text = guarded(() =>
      runtime.engine.print(framework, this.tensor, {
        ...options,
        repr,
        needsGradient,
        numpy1: runtime.numpy1,
        crossed: this.crossed,
      }),
    );
    meter.spend(text.length);
    return text;
  }

  override repr(): string {
    return this.text(this.framework, true);
  }

  override str(): string {
    return this.text(this.framework, false);
  }
}
