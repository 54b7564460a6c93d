// The members of each framework that are not operations on tensors, by their path below its root.
import { getAttribute, setAttribute } from "../language/attributes.js";
import { BuiltinType } from "../language/builtin-types.js";
import { Instance, nativeClass } from "../language/classes.js";
import { SIMPLE_NAMESPACE } from "../language/library.js";
import { Module, idleContext } from "../language/module.js";
import { Builtin, native, natives, procedure } from "../language/native.js";
import type { Tuple } from "../language/sequences.js";
import { Token, type Value, asInt, call, toArray, truth } from "../language/values.js";
import { mapTree } from "./containers.js";
import { Device } from "./devices.js";
import { NoGradients, deviceSetter, gradientSetter, uncompiled } from "./modes.js";
import { CONTAINERS } from "./modules.js";
import { convert, datasetClasses, loaderClass } from "./loaders.js";
import { mindsporeDatasets } from "./mindspore-data.js";
import { CONSTANTS, arrayFacts, numeric, numpyExtras } from "./numeric.js";
import { onnxMembers } from "./onnx.js";
import { entry, familyOf } from "./profiles.js";
import { generatorClass, seeder } from "./random.js";
import type { Runtime } from "./runtime.js";
import { shapeValue } from "./shapes.js";
import { TensorValue } from "./tensor.js";
import { tensorflowDatasets } from "./tensorflow-data.js";
import { numpyAssertions, torchAssertion } from "./testing.js";

export type Glue = Readonly<Record<string, Value | undefined>>;

const below = (home: string, members: Iterable<readonly [string, Value]>): Glue =>
  Object.fromEntries([...members].map(([name, value]) => [`${home}.${name}`, value]));

const constant = (name: string, value: Value) => new Builtin(name, () => value);

function shapeClass(framework: string, name: string): Value {
  return new BuiltinType(
    name,
    native(`${name}(sizes)`, (sizes: Value) => shapeValue(framework, toArray(sizes).map(asInt))),
  );
}

const isTensor = (framework: string) =>
  native("is_tensor(x)", (value: Value) => value instanceof TensorValue && value.framework === framework);

/** `f(x)` for what a tensor `x` knows about itself. */
const asking = (name: string, member: string, called = false) =>
  native(`${name}(input)`, (tensor: Value) =>
    called ? call(getAttribute(tensor, member), []) : getAttribute(tensor, member),
  );

/** `make` gives the tensor that stands for a parameter. */
function variableClass(signature: string, make: (data: Value) => Value): Value {
  const construct: Builtin = native(signature, (data: Value) =>
    Object.assign(make(data) as TensorValue, { variable: construct.name }),
  );
  return new BuiltinType(
    construct.name,
    construct,
    (value) => value instanceof TensorValue && value.variable === construct.name,
  );
}

function torchGenerator(runtime: Runtime): Value {
  const generator: Module = new Module("Generator", [], (name) =>
    name === "manual_seed" ? seeder(runtime, name, generator) : undefined,
  );
  return constant("Generator", generator);
}

const TENSOR_SPEC = nativeClass(
  "tensorflow.TensorSpec",
  [],
  natives({
    "__init__(self, shape, dtype?, name?)": procedure(
      (self: Value, _shape: Value, dtype: Value = "float32") => {
        setAttribute(self, "dtype", dtype);
      },
    ),
  }),
);

const TREE_MAP = native("tree_map(f, *trees)", (change: Value, trees: Tuple) => mapTree(change, trees.items));

const GLUE: Record<string, (runtime: Runtime, framework: string) => Glue> = {
  torch: (runtime) => ({
    ...numeric(runtime, "torch"),
    ...datasetClasses("torch", "utils.data"),
    "utils.data.DataLoader": loaderClass(runtime, "torch"),
    "utils.data.default_convert": native("default_convert(data)", (sample: Value) =>
      convert(runtime, "torch", sample),
    ),
    Size: shapeClass("torch", "Size"),
    is_tensor: isTensor("torch"),
    manual_seed: seeder(runtime, "manual_seed", new Token("Generator", "<torch._C.Generator object>")),
    Generator: torchGenerator(runtime),
    numel: asking("numel", "numel", true),
    "testing.assert_close": torchAssertion(runtime),
    "backends.cudnn": new Instance(SIMPLE_NAMESPACE),
    no_grad: new NoGradients(runtime),
    set_grad_enabled: gradientSetter(runtime),
    set_num_threads: constant("set_num_threads", null),
    compile: uncompiled(runtime, "compile"),
    "jit.script": uncompiled(runtime, "script"),
    inference_mode: new NoGradients(runtime),
    device: deviceSetter(runtime, "device", new Device("torch")),
    "cuda.is_available": constant("is_available", false),
    "cuda.manual_seed": constant("manual_seed", null),
    "cuda.manual_seed_all": constant("manual_seed_all", null),
    "backends.mps.is_available": constant("is_available", false),
    "autograd.Variable": native("Variable(data, requires_grad?)", (data: Value, wanted: Value = false) => {
      if (truth(wanted)) setAttribute(data, "requires_grad", true);
      return data;
    }),
  }),
  paddle: (runtime) => ({
    ...numeric(runtime, "paddle"),
    ...datasetClasses("paddle", "io"),
    "io.DataLoader": loaderClass(runtime, "paddle"),
    Size: shapeClass("paddle", "Size"),
    is_tensor: isTensor("paddle"),
    seed: seeder(runtime, "seed"),
    no_grad: new NoGradients(runtime),
    "jit.to_static": uncompiled(runtime, "to_static"),
    disable_static: constant("disable_static", null),
    set_device: deviceSetter(runtime, "set_device", new Device("paddle")),
    "device.set_device": deviceSetter(runtime, "set_device", new Device("paddle")),
    CPUPlace: constant("CPUPlace", new Device("paddle")),
  }),
  mindspore: (runtime, framework) => ({
    ...below("numpy", Object.entries(CONSTANTS)),
    ...below("dataset", mindsporeDatasets(runtime, framework)),
    "dataset.config.set_seed": seeder(runtime, "set_seed"),
    set_seed: seeder(runtime, "set_seed"),
    manual_seed: seeder(runtime, "manual_seed"),
    set_context: deviceSetter(runtime, "set_context", null),
    set_device: deviceSetter(runtime, "set_device", null),
    Parameter: variableClass("Parameter(default_input, name?, requires_grad?, ...)", (data) =>
      runtime.invoke(framework, "Tensor", { args: [data] }),
    ),
    "ops.shape": asking("shape", "shape"),
    "ops.rank": asking("rank", "ndim"),
    GRAPH_MODE: 0n,
    PYNATIVE_MODE: 1n,
    jit: uncompiled(runtime, "jit"),
  }),
  numpy: (runtime) => ({
    ...numeric(runtime, "numpy"),
    ...arrayFacts("numpy"),
    ...numpyExtras(runtime),
    ...below("testing", numpyAssertions(runtime)),
    "random.seed": seeder(runtime, "seed"),
    "random.default_rng": generatorClass(runtime, "default_rng", "random.Generator"),
    "random.RandomState": generatorClass(runtime, "RandomState", "random"),
  }),
  jax: (runtime) => ({
    ...below("numpy", Object.entries({ ...numeric(runtime, "jax"), ...arrayFacts("jax") })),
    "tree.map": TREE_MAP,
    "tree_util.tree_map": TREE_MAP,
    jit: uncompiled(runtime, "jit"),
  }),
  tensorflow: (runtime) => ({
    ...below("data.Dataset", tensorflowDatasets(runtime)),
    "data.AUTOTUNE": -1n,
    newaxis: null,
    TensorShape: shapeClass("tensorflow", "TensorShape"),
    TensorSpec: TENSOR_SPEC,
    "keras.Input": constant(
      "Input",
      native("Input(x)", (input: Value) => input),
    ),
    is_tensor: isTensor("tensorflow"),
    device: deviceSetter(runtime, "device", call(idleContext("device"), [])),
    "random.set_seed": seeder(runtime, "set_seed"),
    function: uncompiled(runtime, "function"),
  }),
  onnx: onnxMembers,
};

export function glueOf(runtime: Runtime, framework: string): Glue {
  const family = familyOf(framework);
  const version = runtime.engine.inspector.frameworks().find(({ id }) => id === framework)?.version;
  return { __version__: version, ...entry(CONTAINERS, family), ...entry(GLUE, family)?.(runtime, framework) };
}
