// The members of a tensor that compute nothing: they read its description or hand it to Python.
import { raise } from "../failure.js";
import { Module } from "../language/module.js";
import { Builtin, methods, native } from "../language/native.js";
import { round } from "../language/numbers.js";
import type { Sequence } from "../language/sequences.js";
import { ELLIPSIS, PyObject, type Site, type Value, asIndex, call, unsupported } from "../language/values.js";
import type { Expression } from "../syntax/ast.js";
import { Device, isDevice, noticeDevice } from "./devices.js";
import { DTypeValue } from "./dtypes.js";
import { sizeOf, widthOf } from "./engine.js";
import { entry, familyOf } from "./profiles.js";
import { shapeValue } from "./shapes.js";
import type { TensorValue } from "./tensor.js";

function shapeOf(self: TensorValue): Sequence {
  const items = self.tensor.shape.map(BigInt);
  const shape = shapeValue(self.framework, [...items]);
  shape.origin = { kind: "shape", id: self.id, items };
  return shape;
}

const rankOf = (self: TensorValue) => BigInt(self.tensor.shape.length);
const countOf = (self: TensorValue) => BigInt(sizeOf(self.tensor.shape));

const widthIn = (self: TensorValue) => BigInt(widthOf(self.tensor.dtype));

function addressOf(self: TensorValue, offsetUnit: number): bigint {
  const [storage, offset] = self.runtime.engine.address(self.tensor);
  return BigInt(storage + offset * offsetUnit);
}

function storageOf(self: TensorValue): Value {
  const address = addressOf(self, 0);
  return new Module("storage", [["data_ptr", native("data_ptr()", () => address)]]);
}

function size(self: TensorValue, dim: Value = null): Value {
  if (dim === null) return shapeOf(self);
  const { shape } = self.tensor;
  const axis = asIndex(dim);
  return BigInt(shape.at(axis) ?? raise("IndexError", "python/index", { index: axis, length: shape.length }));
}

function toNumpy(self: TensorValue): Value {
  if (self.framework === "torch" && self.gradient !== "none") raise("RuntimeError", "python/needs-detach");
  const { runtime, framework, tensor } = self;
  const [, shares] = runtime.engine.conversions(framework);
  const array = runtime.invoke("numpy", shares ? "asarray" : "array", { args: [self] }) as TensorValue;
  array.crossed = familyOf(framework) === "mindspore";
  return framework === "tensorflow" && tensor.shape.length === 0
    ? array.item(shapeValue("numpy", []), undefined)
    : array;
}

function moved(self: TensorValue, device: Value): TensorValue {
  noticeDevice(self.runtime, device);
  return self;
}

/** `x.to(device, dtype)` without the device. */
function to(self: TensorValue): Builtin {
  return new Builtin(
    "to",
    (given, named, site) => {
      for (const value of [...given, ...named.values()]) noticeDevice(self.runtime, value);
      const args = given.filter((value) => !isDevice(value));
      const keywords = new Map(
        [...named].filter(([name]) => !["device", "non_blocking", "blocking"].includes(name)),
      );
      if (args.length + keywords.size === 0) return self;
      return self.invoke("to", {
        args,
        keywords,
        site,
        form: args.length === given.length ? "method" : "keywords",
      });
    },
    [self],
  );
}

/** JAX's `x.at`, and then `x.at[index]`. */
class Updater extends PyObject {
  readonly typeName = "_IndexUpdateHelper";

  constructor(
    private readonly array: TensorValue,
    private readonly index?: { key: Value; node: Expression | undefined },
  ) {
    super();
  }

  override item(key: Value, site: Site): Value {
    return new Updater(this.array, { key, node: site?.kind === "index" ? site.key : undefined });
  }

  override attribute(name: string): Value | undefined {
    const { array, index } = this;
    if (!index) return undefined;
    return new Builtin(
      name,
      (args, keywords, site) => {
        const own = site?.kind === "call" && site.args.every((arg) => arg.kind !== "star") ? site.args : [];
        return array.invoke(`at.${name}`, {
          args: [index.key, ...args],
          keywords,
          site,
          operands: [undefined, index.node, ...own],
        });
      },
      [this],
    );
  }

  override references(): Iterable<Value> {
    return [this.array, this.index?.key ?? null];
  }
}

type Properties = Record<string, (self: TensorValue) => Value>;

const SHARED: Properties = {
  shape: shapeOf,
  ndim: rankOf,
  dtype: (self) => new DTypeValue(self.framework, self.tensor.dtype, self.id),
};

const PROPERTIES: Record<string, Properties> = {
  torch: {
    to,
    device: () => new Device("torch"),
    is_cuda: () => false,
    requires_grad: (self) => self.gradient !== "none",
  },
  paddle: {
    to,
    place: () => new Device("paddle"),
    size: countOf,
    stop_gradient: (self) => self.gradient === "none",
  },
  mindspore: { size: countOf },
  numpy: {
    size: countOf,
    itemsize: widthIn,
    nbytes: (self) => countOf(self) * widthIn(self),
    strides: (self) =>
      shapeValue(
        "numpy",
        self.tensor.strides.map((stride) => BigInt(stride) * widthIn(self)),
      ),
  },
  jax: { size: countOf, at: (self) => new Updater(self) },
};

const READ = {
  "item(...)": (self: TensorValue) => self.only("item"),
  "tolist()": (self: TensorValue) => self.toList(),
};
const MOVE = {
  "cpu()": (self: TensorValue) => self,
  "cuda(*device, **options)": (self: TensorValue) => moved(self, "cuda"),
};

const METHODS = {
  torch: methods<TensorValue>({
    ...READ,
    ...MOVE,
    "size(dim?)": size,
    "dim()": rankOf,
    "ndimension()": rankOf,
    "numel()": countOf,
    "nelement()": countOf,
    "is_floating_point()": (self) => self.tensor.dtype.includes("float"),
    "element_size()": widthIn,
    "storage_offset()": (self) => BigInt(self.runtime.engine.address(self.tensor)[1]),
    "data_ptr()": (self) => addressOf(self, widthOf(self.tensor.dtype)),
    "storage()": storageOf,
    "untyped_storage()": storageOf,
    "numpy(*, force?)": toNumpy,
    "requires_grad_(requires_grad?)": (self, wanted: Value = true) => {
      self.setAttribute("requires_grad", wanted);
      return self;
    },
  }),
  paddle: methods<TensorValue>({
    ...READ,
    ...MOVE,
    "dim()": rankOf,
    "ndimension()": rankOf,
    "numpy()": toNumpy,
  }),
  mindspore: methods<TensorValue>({
    ...READ,
    "dim()": rankOf,
    "numel()": countOf,
    "asnumpy()": toNumpy,
    "numpy()": toNumpy,
  }),
  numpy: methods<TensorValue>({
    ...READ,
    "__round__(ndigits)": (self, places: Value) =>
      self.isArrayScalar() ? call(self.type(), [round(self, asIndex(places))]) : unsupported(self, "round()"),
  }),
  jax: methods<TensorValue>({ ...READ, "block_until_ready()": (self) => self }),
  tensorflow: methods<TensorValue>({ "numpy()": toNumpy, "get_shape()": shapeOf }),
};

export function tensorMember(self: TensorValue, name: string): Value | undefined {
  const family = familyOf(self.framework);
  if (name === "detach" && (family === "torch" || family === "paddle"))
    return new Builtin(name, () => detach(self), [self]);
  if (name === "data" && family === "torch") return detach(self);
  const property = entry(SHARED, name) ?? entry(entry(PROPERTIES, family) ?? {}, name);
  return property ? property(self) : entry(METHODS, family)?.(self, name);
}

function detach(self: TensorValue): Value {
  const detached = (
    self.has("detach") ? self.invoke("detach", { args: [] }) : self.item(ELLIPSIS, undefined)
  ) as TensorValue;
  detached.gradient = "none";
  return detached;
}
