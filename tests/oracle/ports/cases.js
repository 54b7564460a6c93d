// Turns recorded calls into source programs, with fresh values for their inputs.
import { inspect, loadFull } from "opscope/inspect";
import { run, sideBySide } from "opscope/python";
import { decodeCall, decodeNumber } from "../recording.js";

/** A busy machine must not turn into a declined port. */
export const PATIENT = { timeLimit: 60_000 };

/** Ports keep comments, so this one parts the inputs from the call in both programs. */
const MARK = "# the call\n";

export function splitProgram(text) {
  const [setUp, body] = text.split(MARK);
  return { setUp, body };
}

/** Calls that give tensors, or write to one, and whose values are not random. */
function isPortable(line) {
  const items = line.result?.tuple ?? line.result;
  const givesTensors =
    line.result?.tensor || (Array.isArray(items) && items.length > 1 && items.every((item) => item?.tensor));
  return (
    line.compare !== "shape" &&
    (givesTensors || (line.result === null && JSON.stringify(line.args).includes('"after"')))
  );
}

/** Distinct finite floats, and the integers in another order. */
function freshValues({ tensor: dtype, data }, draw) {
  // Some frameworks add 16-bit floats in 16 bits, so large values would cancel beyond any tolerance.
  const spread = dtype.endsWith("float16") ? Math.max(2, data.length / 4) : 2;
  const values = dtype.includes("float")
    ? data.map((_, i) => (i - data.length / 2 + 0.25) / spread)
    : data.map((json) => Number(decodeNumber(json)));
  return values
    .map((value) => [draw.int(0, 2 ** 30), value])
    .sort(([a], [b]) => a - b)
    .map(([, value]) => value);
}

/** Null for an input that no program in that framework can make, such as a large int64 in JAX. */
function programOf(side, call) {
  try {
    return side.program(call);
  } catch (error) {
    if (error.rule === "port/does-not-fit") return null;
    throw error;
  }
}

/**
 * `fresh` holds two sets of values: for every input, and for the first float input alone. A port's conditions
 * decide which of them it is held to.
 */
export async function sourceCases({ framework, lines }, draw) {
  const [ops, side] = [await loadFull(), await sideBySide()];
  const cases = [];
  for (const line of lines.filter(isPortable)) {
    const found = ops.scope(() => {
      const { call, inputs } = decodeCall(ops, framework, line);
      using explanation = inspect(ops).explain(call);
      const text = explanation.unspecified ? null : programOf(side, call);
      return text && { text, inputs: inputs.map(({ recorded }) => recorded) };
    });
    if (!found) continue;
    const lineTexts = found.text.trimEnd().split("\n");
    const source = `${[...lineTexts.slice(0, -1), MARK + lineTexts.at(-1)].join("\n")}\n`;
    const { variables } = await run(source, PATIENT);
    const names = found.inputs.map((_, i) => (i === 0 ? "x" : `x${i + 1}`));
    const entries = found.inputs.map((input, i) => [names[i], freshValues(input, draw)]);
    const small = entries.filter(([, values]) => values.every((value) => Math.abs(value) < 2 ** 31));
    const first = entries.filter(
      (_, i) =>
        i === found.inputs.findIndex(({ tensor, shape }) => tensor.includes("float") && shape.length > 0),
    );
    cases.push({
      name: line.name,
      source,
      also: line.result?.also,
      dtypes: found.inputs.map(({ tensor }) => tensor),
      variables: Object.keys(variables).filter((name) => /^[xy]\d*$/.test(name) && variables[name]?.dtype),
      fresh: [Object.fromEntries(small), Object.fromEntries(first)],
    });
  }
  return cases;
}
