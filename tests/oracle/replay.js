// Replays recorded calls through the built module. tests/engine/oracle does the same natively.
import { readFileSync } from "node:fs";
import { OpscopeError, Tensor, isPyValue } from "opscope";
import { inspect } from "opscope/inspect";
import { decodeCall, decodeNumber } from "./recording.js";

export const MOST_UNSPECIFIED = 0.02;

const tolerances = JSON.parse(readFileSync(new URL("tolerances.json", import.meta.url), "utf8"));

function sameNumber(json, ours, dtype, mode) {
  const recorded = decodeNumber(json);
  if (mode === "shape") return true;
  if (!(dtype in tolerances)) return BigInt(recorded) === BigInt(ours);
  const expected = dtype === "float64" ? recorded : Math.fround(recorded);
  if (expected === ours || (Number.isNaN(expected) && Number.isNaN(ours))) return true;
  const allowed = tolerances[dtype] * (1 + Math.abs(expected));
  return mode === "close" && Number.isFinite(expected) && Math.abs(expected - ours) <= allowed;
}

function tensorDifference(expected, { shape, dtype }, data, mode) {
  if (expected.shape.join() !== shape.join()) return `shape, ours [${shape}]`;
  if (expected.tensor !== dtype) return `dtype, ours ${dtype}`;
  const agrees = (json, i) =>
    [json, ...(expected.also?.[i] ?? [])].some((one) => sameNumber(one, data[i], dtype, mode));
  const cell = expected.data.findIndex((json, i) => !agrees(json, i));
  return cell < 0 ? undefined : `values, ours ${data[cell]} in cell ${cell}`;
}

function firstDifference(expected, ours, differ) {
  if (expected.length !== ours.length) return "structure";
  return expected.map((item, i) => differ(item, ours[i])).find(Boolean);
}

/** Names the first difference, if there is one. Collects the tensors that it meets in `outputs`. */
function difference(expected, ours, mode, outputs = []) {
  const inner = (item, own) => difference(item, own, mode, outputs);
  if (ours instanceof Tensor) {
    outputs.push(ours);
    return expected?.tensor ? tensorDifference(expected, ours, ours.data(), mode) : "structure";
  }
  if (!isPyValue(ours)) {
    const plain = expected?.dtype ?? (expected?.int ? BigInt(expected.int) : expected);
    if (mode === "shape" && Number.isInteger(plain) && Number.isInteger(ours)) return undefined;
    return plain === ours ? undefined : `values, ours ${ours}`;
  }
  const contents = Array.isArray(expected) ? ours.type === "list" && expected : expected?.[ours.type];
  if (contents === undefined || contents === false) return "structure";
  if (ours.type === "float") return sameNumber(contents, ours.value, "float64", mode) ? undefined : "values";
  if (ours.type === "dict") return firstDifference(Object.entries(contents).flat(), ours.value.flat(), inner);
  return firstDifference(contents, ours.value, inner);
}

function strideDifference(expected, ours) {
  if (expected?.some((stride, axis) => ours.shape[axis] > 1 && stride !== ours.strides[axis]))
    return `strides, ours [${ours.strides}]`;
}

function argumentDifference(inspector, { recorded, tensor }, outputs, mode) {
  if (difference(recorded.after ?? recorded, tensor, mode)) return "an argument afterwards";
  const shared = outputs.some(
    (output) => !output.shape.includes(0) && inspector.sharesStorage(output, tensor),
  );
  if ((recorded.shared ?? shared) !== shared) return shared ? "a copy, ours a view" : "a view, ours a copy";
}

function gradientDifference(inspector, call, expected) {
  const explanation = inspector.explain(call);
  try {
    const { id } = explanation.program.nodes.find(({ op }) => op === "contract");
    const differ = (recorded, { shape, values }) =>
      tensorDifference(recorded, { shape, dtype: recorded.tensor }, values, "close");
    const found = firstDifference(expected, explanation.gradients(id), differ);
    return found && `a gradient's ${found}`;
  } finally {
    explanation.dispose();
  }
}

function failureDifference(framework, line, error) {
  if (!(error instanceof OpscopeError)) throw error;
  // ONNX's specification says what is invalid, but names no exception.
  const classCounts = !line.manyFaults && framework !== "onnx";
  if (
    line.error &&
    ["rejected", "absent"].includes(error.kind) &&
    (!classCounts || error.type === line.error)
  )
    return;
  return `${line.error ?? (line.crash ? "crash" : "succeeds")}, ours ${error.kind} ${error.type} ${error.rule}`;
}

/** `difference` is undefined where both agree. `unspecified` excuses one. */
export function replay(ops, inspector, framework, line) {
  return ops.scope(() => {
    const { call, inputs } = decodeCall(ops, framework, line);
    let observed;
    try {
      observed = inspector.observe(call);
    } catch (error) {
      return { difference: failureDifference(framework, line, error), unspecified: false };
    }
    const outputs = [];
    const found =
      difference(line.result, observed.result, line.compare, outputs) ??
      strideDifference(line.resultStrides, outputs[0]) ??
      inputs.map((input) => argumentDifference(inspector, input, outputs, line.compare)).find(Boolean) ??
      (line.gradients && gradientDifference(inspector, call, line.gradients));
    return {
      difference: "result" in line ? found : `${line.error ?? "crash"}, ours succeeds`,
      unspecified: [...tensorsIn(observed.result), ...inputs.map(({ tensor }) => tensor)].some(
        inspector.isUnspecified,
      ),
    };
  });
}

function tensorsIn(value) {
  if (value instanceof Tensor) return [value];
  const items = isPyValue(value) ? value.value : value;
  return Array.isArray(items) ? items.flatMap(tensorsIn) : [];
}

export function replayAll(ops, { framework, lines }, inspector = inspect(ops)) {
  const verdicts = lines.map((line) => ({ line, ...replay(ops, inspector, framework, line) }));
  const reached = new Set(lines.map(({ name }) => name));
  const recordable = inspector.signatures(framework).filter(({ documentedOnly }) => !documentedOnly);
  return {
    mismatches: verdicts.filter(({ difference, unspecified }) => difference && !unspecified),
    invalid: lines.filter(({ error }) => error).length / lines.length,
    unspecified: verdicts.filter(({ unspecified }) => unspecified).length / lines.length,
    unreached: [...new Set(recordable.map(({ name }) => name))].filter((name) => !reached.has(name)),
  };
}
