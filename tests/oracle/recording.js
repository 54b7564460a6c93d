// Reads what the Python side recorded. docs/oracle.md describes the format.
import { readFileSync } from "node:fs";

export function readRecording(path) {
  const [header, ...lines] = readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { ...header, lines };
}

const nonFinite = { nan: NaN, inf: Infinity, "-inf": -Infinity };

/** Text holds what JSON cannot: NaN, infinities and long integers. */
export function decodeNumber(json) {
  return typeof json === "string" ? (nonFinite[json] ?? BigInt(json)) : json;
}

function typedData(dtype, numbers) {
  if (!dtype.endsWith("int64")) return Float64Array.from(numbers);
  return (dtype === "int64" ? BigInt64Array : BigUint64Array).from(numbers, BigInt);
}

/** A strided tensor is made as the oracle made it: stored in another order, with gaps on the innermost axis. */
function decodeTensor(ops, { tensor: dtype, shape, data, strides }) {
  const tensor = ops.tensor(typedData(dtype, data.map(decodeNumber)), shape, dtype);
  if (!strides) return tensor;
  const { torch, py } = ops;
  const order = [...shape.keys()].sort((a, b) => strides[b] - strides[a] || shape[b] - shape[a]);
  const step = Math.min(...strides);
  const stored = order.map((axis, place) => shape[axis] * (place === order.length - 1 ? step : 1));
  const spaced = torch.Tensor.__getitem__(torch.zeros(stored, { dtype }), [
    py.ellipsis,
    py.slice(null, null, step),
  ]);
  const view = torch.permute(
    spaced,
    shape.map((_, axis) => order.indexOf(axis)),
  );
  return torch.Tensor.copy_(view, tensor);
}

/** The call in the module's terms, and each tensor argument beside its record. */
export function decodeCall(ops, framework, line) {
  const { py } = ops;
  const inputs = [];
  const decodeEntries = (object) => Object.entries(object).map(([key, item]) => [key, decode(item)]);

  function decode(json) {
    if (Array.isArray(json)) return py.list(json.map(decode));
    if (typeof json === "string") return py.str(json);
    if (json === null || typeof json !== "object") return json;
    if ("tuple" in json) return py.tuple(json.tuple.map(decode));
    if ("dict" in json) return py.dict(decodeEntries(json.dict));
    if ("slice" in json) return py.slice(...json.slice.map(decode));
    if ("ellipsis" in json) return py.ellipsis;
    if ("float" in json) return py.float(decodeNumber(json.float));
    if ("int" in json) return BigInt(json.int);
    if (!("tensor" in json)) return json.dtype ?? json.member;
    inputs.push({ recorded: json, tensor: decodeTensor(ops, json) });
    return inputs.at(-1).tensor;
  }

  const decodeArguments = ({ args, kwargs = {} }) => ({
    args: args.map(decode),
    kwargs: Object.fromEntries(decodeEntries(kwargs)),
  });
  const init = line.init && decodeArguments(line.init);
  return { call: { framework, name: line.name, init, ...decodeArguments(line) }, inputs };
}
