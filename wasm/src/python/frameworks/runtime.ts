import type { Arguments, Call } from "../../call.js";
import type { NameKind } from "../../inspect/types.js";
import { tensorsIn } from "../../lifetime.js";
import { Tensor } from "../../tensor.js";
import { type Details, Failure, raise } from "../failure.js";
import { BuiltinType } from "../language/builtin-types.js";
import type { Position } from "../language/host.js";
import { type Keywords, NO_KEYWORDS, type Value } from "../language/values.js";
import { meter } from "../limits.js";
import type { RunError, RunOptions, Span, TensorData } from "../types.js";
import { PYTHON_TYPES } from "./dtypes.js";
import { decode, encode } from "./encoding.js";
import { type Engine, type PrintOptions, guarded } from "./engine.js";
import { Heap } from "./heap.js";
import { entry, familyOf } from "./profiles.js";
import type { Origin, Recorder } from "./recorder.js";
import { TensorValue } from "./tensor.js";

export interface Invocation extends Origin {
  args: readonly Value[];
  keywords?: Keywords;
}

const CALL_COST = 20;
/** With `shapesOnly`, smaller tensors keep their values: indices and sizes need them. */
const MOST_ELEMENTS = { made: 2 ** 16, computed: 2 ** 24 };
const RANDOM = /(^|\.)(random|rand(n|int|perm)?(_like)?|(standard_)?normal_?|uniform_?|shuffle)(\.|$)/i;
/** The calls that take other frameworks' arrays and NumPy's scalars as data. */
const CONVERTS =
  /^((as_|to_)?tensor|\w*Tensor|(Tensor\.)?from_numpy|(numpy\.)?(as)?array|constant|convert_to_tensor|Tensor\.__\w+)$|collate|convert|batch$/;

/** Carries a snippet's calls to the engine and back, and holds the frameworks' global state. */
export class Runtime {
  readonly heap = new Heap();
  /** Module members, made on first use so that each is one object. */
  readonly members = new Map<string, Value>();
  readonly printOptions = new Map<string, PrintOptions>();
  readonly notices = new Map<string, { details: Details; span: Span }>();
  gradients = true;
  /** MindSpore is in use, and with it NumPy 1, which prints in its own way. */
  numpy1 = false;
  readsValues = false;
  /** Random numbers have reached Python, as a size or an order, say. */
  drewInPython = false;
  private nextId = 0;
  private readonly kinds = new Map<string, NameKind>();

  constructor(
    readonly engine: Engine,
    readonly recorder: Recorder,
    private readonly position: Position,
    private readonly options: RunOptions,
    private readonly describe: (failure: Failure) => RunError,
  ) {
    this.seed(0);
  }

  seed(own: number): void {
    this.engine.inspector.seed(((this.options.seed ?? 0) + Math.imul(own, 0x9e3779b1)) >>> 0);
  }

  notice(id: string, details: Details = {}): void {
    if (!this.notices.has(id)) this.notices.set(id, { details, span: this.position.operation });
  }

  lookup(framework: string, name: string): NameKind {
    const key = `${framework} ${name}`;
    const kind = this.kinds.get(key) ?? guarded(() => this.engine.inspector.lookup(framework, name));
    this.kinds.set(key, kind);
    return kind;
  }

  /** Throws the engine's own words for a name that it lacks. */
  refuse(framework: string, name: string): never {
    guarded(() => this.engine.inspector.invoke({ framework, name, args: [] }));
    raise("AttributeError", "python/attribute", { type: framework, name });
  }

  adopt(tensor: Tensor, framework: string): TensorValue {
    const value = new TensorValue(this, tensor, framework, this.nextId++);
    this.heap.add(value);
    return value;
  }

  given(name: string, data: TensorData, framework: string): TensorValue {
    if (data instanceof Tensor || !Array.isArray(data.shape)) raise("TypeError", "python/input", { name });
    return this.adopt(
      guarded(() => this.engine.tensor(data)),
      framework === "onnx" ? "numpy" : framework,
    );
  }

  /** Numbers in [0, 1) from the engine's generator, for Python's own `random` and for shuffling. */
  draw(count: number): number[] {
    meter.items(count);
    this.notice("random");
    this.drewInPython = true;
    const call = { framework: "numpy", name: "random.rand", args: [count] };
    const tensor = guarded(() => this.engine.inspector.invoke(call)) as Tensor;
    const values = Array.from(tensor.data() as Float64Array);
    tensor.dispose();
    return values;
  }

  private encode(
    framework: string,
    name: string,
    { args, keywords = NO_KEYWORDS }: Invocation,
    inputs: TensorValue[],
  ): Arguments {
    const encoded = (value: Value) =>
      encode(value, (object) => {
        if (object instanceof BuiltinType && entry(PYTHON_TYPES, object.name)) {
          return framework === "torch" ? entry(PYTHON_TYPES, object.name) : object.name;
        }
        if (!(object instanceof TensorValue)) return undefined;
        const foreign = familyOf(object.framework) !== familyOf(framework) && framework !== "onnx";
        const converts = CONVERTS.test(name) && !name.startsWith("Tensor.__");
        if (foreign && !converts && object.isArrayScalar()) return encode(object.scalar(), () => undefined);
        const tensor = foreign && !CONVERTS.test(name) ? this.admit(object, framework, name) : object;
        inputs.push(tensor);
        return tensor.tensor;
      });
    return {
      args: args.map(encoded),
      kwargs: Object.fromEntries([...keywords].map(([key, value]) => [key, encoded(value)])),
    };
  }

  /** A tensor belongs to no framework in the engine, so what each does with another's is settled here. */
  private admit(tensor: TensorValue, framework: string, name: string): TensorValue {
    const [foreign] = this.engine.conversions(framework);
    if (foreign) raise(foreign, "python/foreign-tensor", { name, framework, type: tensor.typePath });
    const narrowed = framework === "jax" && tensor.tensor.dtype.endsWith("64");
    return narrowed ? (this.invoke("jax", "numpy.asarray", { args: [tensor] }) as TensorValue) : tensor;
  }

  /** Throws what the constructor would, and gives the settings that the layer prints, where they are known. */
  buildLayer(framework: string, name: string, init: Invocation): Value {
    meter.spend(CALL_COST);
    const call = { framework, name, args: [], init: this.encode(framework, name, init, []) };
    return guarded(() => {
      this.engine.inspector.checkLayer(call);
      return decode(this.engine.layerSettings(call), () => null);
    });
  }

  private perform(call: Call, creates: boolean, index: number): ReturnType<Engine["inspector"]["observe"]> {
    const replacement = this.options.replace?.[index];
    if (replacement) return { result: this.engine.tensor(replacement), quirks: [] };
    const most = creates ? MOST_ELEMENTS.made : MOST_ELEMENTS.computed;
    return this.engine.inspector.observe(call, this.options.shapesOnly ? most : Infinity);
  }

  invoke(framework: string, name: string, invocation: Invocation, init?: Invocation): Value {
    meter.spend(CALL_COST);
    meter.check();
    const inputs: TensorValue[] = [];
    const built = init && { init: this.encode(framework, name, init, inputs) };
    const call: Call = { framework, name, ...built, ...this.encode(framework, name, invocation, inputs) };
    const index = this.recorder.count;
    const step = guarded(() => this.recorder.begin(call, inputs, invocation, init));
    try {
      const { result, quirks } = guarded(() => this.perform(call, inputs.length === 0, index));
      const outputs = this.adoptAll(result, call, inputs);
      for (const { bytes } of [...inputs, ...outputs]) meter.touch(bytes);
      if (
        result === null ||
        invocation.keywords?.has("out") ||
        inputs.some((input) => input.variable || outputs.includes(input))
      ) {
        this.recorder.wroteInPlace();
      }
      if (step)
        guarded(() => {
          this.recorder.finish(step, result, outputs, quirks);
        });
      let next = 0;
      return decode(result, () => outputs[next++] ?? null);
    } catch (error) {
      if (step && error instanceof Failure)
        step.error = this.describe(error.at(invocation.site ?? this.position.operation));
      throw error;
    }
  }

  /** A value for each tensor of a result, in order. */
  private adoptAll(
    result: unknown,
    { framework, name }: Call,
    inputs: readonly TensorValue[],
  ): TensorValue[] {
    // Paddle's collate and Keras's padding are written in NumPy.
    const arrays =
      name.endsWith("pad_sequences") ||
      (name.endsWith("collate_fn") && inputs.every((input) => input.framework === "numpy"));
    const owner = framework === "onnx" || arrays ? "numpy" : framework;
    const drawn = RANDOM.test(name) && !/key|split/i.test(name);
    if (drawn) this.notice("random");
    const random = drawn || inputs.some((input) => input.random);
    const tracked = this.gradients && inputs.some((input) => input.gradient !== "none");
    const known = new Map(inputs.map((input) => [input.tensor, input]));
    const outputs: TensorValue[] = [];
    for (const tensor of tensorsIn(result)) {
      let output = known.get(tensor);
      if (output?.framework !== owner) {
        output = this.adopt(output ? this.engine.alias(tensor) : tensor, owner);
        if (tracked && tensor.dtype.includes("float") && owner !== "numpy") output.gradient = "derived";
        output.crossed = owner === "numpy" && inputs[0]?.framework === owner && inputs[0].crossed;
        known.set(tensor, output);
      }
      output.random ||= random;
      outputs.push(output);
    }
    if (result === null && inputs[0]) inputs[0].random = random;
    if (drawn && outputs.length === 0) this.drewInPython = true;
    return outputs;
  }
}
