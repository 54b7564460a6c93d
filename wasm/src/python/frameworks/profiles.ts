// How each framework looks from Python: names, aliases and the plain objects around its tensors.
// What its operations do is the engine's business.
import { type DType, dtypes } from "../../dtype.js";

export interface Profile {
  /** What a snippet calls the tensor class, and what Python prints for it. */
  tensorClasses: readonly string[];
  tensorType: string;
  /** Where its dtypes live, and their other names. */
  dtypeHomes: readonly string[];
  dtypeAliases: Readonly<Record<string, DType>>;
  /** Paths that are other names for the paths that the engine knows. */
  moved: Readonly<Record<string, string>>;
  /** What a name usually stands for in code that shows no imports. */
  names: Readonly<Record<string, string>>;
  /** Where a bare class or function name is looked for. */
  homes: readonly string[];
  /** Spellings that give the framework away. */
  clues: RegExp;
  spell: {
    tensor(literal: string, dtype: DType): string;
    random(shape: readonly number[]): string;
    stack: string;
  };
}

export const isDType = (name: string): name is DType => dtypes.includes(name as DType);

const list = (shape: readonly number[]) => `[${shape.join(", ")}]`;
const tuple = (shape: readonly number[]) => `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;

const C_NAMES = { half: "float16", double: "float64", short: "int16", long: "int64" } as const;

const numpy: Profile = {
  tensorClasses: ["ndarray"],
  tensorType: "numpy.ndarray",
  dtypeHomes: [""],
  dtypeAliases: { ...C_NAMES, bool_: "bool", single: "float32", int_: "int64", intp: "int64", intc: "int32" },
  moved: {},
  names: {},
  homes: ["", "lib.stride_tricks"],
  clues: /\b(np|numpy)\./,
  spell: {
    tensor: (literal, dtype) => `np.array(${literal}, dtype=np.${dtype})`,
    random: (shape) => `np.random.rand(${shape.join(", ")})`,
    stack: "np.stack",
  },
};

const PROFILES: Readonly<Record<string, Profile>> = {
  mindspore: {
    tensorClasses: ["Tensor"],
    tensorType: "mindspore.common.tensor.Tensor",
    dtypeHomes: ["", "numpy"],
    dtypeAliases: {
      ...C_NAMES,
      bool_: "bool",
      float: "float32",
      single: "float32",
      int: "int32",
      byte: "int8",
    },
    moved: {
      common: "",
      dtype: "",
      context: "",
      "tensor.Tensor": "Tensor",
      "Tensor.from_numpy": "from_numpy",
      "ops.operations": "ops",
      "ops.functional": "ops",
      "ops.function": "ops",
    },
    names: {
      nn: "nn",
      ops: "ops",
      F: "ops",
      P: "ops",
      mint: "mint",
      mstype: "dtype",
      ds: "dataset",
      context: "context",
    },
    homes: ["", "nn", "ops", "dataset"],
    clues:
      /\b(pad_mode|construct|asnumpy|mstype|SequentialCell|GeneratorDataset)\b|\bnn\.Cell\b|(?<![\w.])(ops|mint)\.|dtype=Float/,
    spell: {
      tensor: (literal, dtype) =>
        `mindspore.Tensor(${literal}, dtype=mindspore.${dtype === "bool" ? "bool_" : dtype})`,
      random: (shape) => `mindspore.Tensor(np.random.rand(${shape.join(", ")}), dtype=mindspore.float32)`,
      stack: "mindspore.ops.stack",
    },
  },
  paddle: {
    tensorClasses: ["Tensor"],
    tensorType: "paddle.Tensor",
    dtypeHomes: [""],
    dtypeAliases: { ...C_NAMES, float: "float32", int: "int32" },
    moved: {},
    names: { nn: "nn", F: "nn.functional" },
    homes: ["", "nn", "nn.functional", "io"],
    clues: /\b(\w*Pool[123]D(?!\(pool_size)|to_tensor|return_mask|stop_gradient|nn\.Layer)\b/,
    spell: {
      tensor: (literal, dtype) => `paddle.to_tensor(${literal}, dtype="${dtype}")`,
      random: (shape) => `paddle.rand(${list(shape)})`,
      stack: "paddle.stack",
    },
  },
  tensorflow: {
    tensorClasses: ["Tensor"],
    tensorType: "tensorflow.python.framework.ops.EagerTensor",
    dtypeHomes: ["", "dtypes"],
    dtypeAliases: { half: "float16", double: "float64" },
    moved: {},
    names: { nn: "nn", layers: "keras.layers" },
    homes: ["keras.layers", "keras", "", "nn"],
    clues: /\b(pool_size|ksize|\w*Pooling[123]D)\b|(?<![\w.])layers\.[A-Z]|Shapes of all inputs|Cannot batch/,
    spell: {
      tensor: (literal, dtype) => `tf.constant(${literal}, dtype=tf.${dtype})`,
      random: (shape) => `tf.random.uniform(${list(shape)})`,
      stack: "tf.stack",
    },
  },
  jax: {
    ...numpy,
    tensorClasses: ["Array", "numpy.ndarray"],
    tensorType: "jaxlib._jax.ArrayImpl",
    dtypeHomes: ["numpy"],
    moved: { "lax.max": "numpy.maximum", "lax.min": "numpy.minimum", "lax.add": "numpy.add" },
    homes: ["numpy", "lax"],
    clues: /(?<![\w.])lax\.|\.at\[/,
    spell: {
      tensor: (literal, dtype) => `jnp.array(${literal}, dtype=jnp.${dtype})`,
      random: (shape) => `jnp.asarray(np.random.random(${tuple(shape)}))`,
      stack: "jnp.stack",
    },
  },
  onnx: {
    ...numpy,
    tensorClasses: [],
    dtypeHomes: [],
    names: { helper: "helper" },
    homes: ["helper", "reference", ""],
    clues: /\b(make_node|ReferenceEvaluator)\b/,
  },
  torch: {
    tensorClasses: ["Tensor"],
    tensorType: "torch.Tensor",
    dtypeHomes: [""],
    dtypeAliases: { ...C_NAMES, float: "float32", int: "int32" },
    moved: {
      "nn.modules": "nn",
      "nn.pooling": "nn",
      "utils.data.dataloader": "utils.data",
      "utils.data.dataset": "utils.data",
      "utils.data._utils.collate": "utils.data",
    },
    names: { nn: "nn", F: "nn.functional" },
    homes: ["", "nn", "nn.functional", "utils.data", "nn.utils.rnn"],
    clues: /(?<![\w.])(nn|F)\.|\b(DataLoader|\w*Pool[123]d|tensor)\(|\bdim ?=/,
    spell: {
      tensor: (literal, dtype) => `torch.tensor(${literal}, dtype=torch.${dtype})`,
      random: (shape) => `torch.rand(${list(shape)})`,
      stack: "torch.stack",
    },
  },
  numpy,
};

/** From the one with the most telling clues to the one with the least. */
export const FAMILIES = Object.keys(PROFILES);

/** Names that mean one module whatever the framework. */
export const COMMON_NAMES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(FAMILIES.map((family) => [family, family])),
  np: "numpy",
  ms: "mindspore",
  tf: "tensorflow",
  keras: "tensorflow.keras",
  jnp: "jax.numpy",
  lax: "jax.lax",
  math: "math",
  copy: "copy",
  random: "random",
  itertools: "itertools",
  functools: "functools",
};

/** A table's own entry, so that a snippet's "constructor" or "__proto__" finds nothing. */
export const entry = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

/** "mindspore" for "mindspore@1.10". */
export const familyOf = (framework: string): string => framework.replace(/@.*/, "");

export const profileOf = (framework: string): Profile => entry(PROFILES, familyOf(framework)) ?? numpy;
