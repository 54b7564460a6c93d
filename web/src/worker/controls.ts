// The controls of a call, from its signature and from where its arguments stand in the text.
import { isPyValue, Tensor } from "opscope";
import type { Arguments, Parameter } from "opscope/inspect";
import type { CallSite, Session, Step } from "opscope/python";
import type { Control, Input } from "../scene.js";
import { signatureOf } from "./snippet.js";
import { type Tools, unlessRefused } from "./tools.js";

const AXIS = /^(dims?|axis|axes|dimensions?)$/;
const USUAL_MOST = 8;
const MOST_INPUT_ROWS = 6;
/** Arguments that change nothing that a picture shows. */
const UNINTERESTING =
  /^(name|out|device|requires_grad|sparse_grad|precision|preferred_element_type|out_sharding)$/;

function numbersIn(value: unknown): number[] | null {
  const items = isPyValue(value) && value.type !== "float" ? value.value : value;
  const list: unknown[] = Array.isArray(items) ? items : [items];
  return list.every((item) => Number.isInteger(item) || typeof item === "bigint") ? list.map(Number) : null;
}

function controlOf(
  { name, types }: Parameter,
  text: string,
  value: unknown,
  place: Control["place"],
  rank: number,
): Control {
  const numbers =
    value === undefined
      ? /^[-\d\s,()[\]]+$/.test(text)
        ? (text.match(/-?\d+/g) ?? []).map(Number)
        : null
      : numbersIn(value);
  const quoted = text.replaceAll('"', "'");
  const words = types.filter((type) => type.startsWith("'") || type === "None");
  const [low, high] = AXIS.test(name) ? [-rank - 1, rank] : [0, USUAL_MOST];
  const range: Control["range"] = [Math.min(low, ...(numbers ?? [])), Math.max(high, ...(numbers ?? []))];
  const base = { name, text, place, range, numbers: numbers ?? [], choices: [] };
  const counts = types.some((type) => /^ints?\b|^(tuple|list)/i.test(type));
  if (text === "True" || text === "False") return { ...base, widget: "switch" };
  if (numbers ? numbers.length > 0 && numbers.length <= 4 : counts && (text === "None" || text === ""))
    return { ...base, widget: "sliders" };
  if (words.length > 1 && words.includes(quoted))
    return { ...base, widget: "choice", text: quoted, choices: words };
  return { ...base, widget: "text" };
}

function controlsAt(
  parameters: Parameter[],
  given: Arguments,
  site: CallSite | null,
  source: string,
  rank: number,
) {
  const variadic = parameters.findIndex(({ passing }) => passing === "variadic");
  return parameters.flatMap((parameter, position) => {
    const { name, aliases, passing, types } = parameter;
    const keyword = [name, ...aliases].find((spelling) => site?.kwargs[spelling]);
    const positional =
      passing !== "keyword" && (variadic < 0 || position <= variadic) && position < given.args.length;
    const span = keyword ? site?.kwargs[keyword].value : positional ? site?.args[position] : undefined;
    const value = keyword ? given.kwargs?.[keyword] : positional ? given.args[position] : undefined;
    if (span)
      return holdsTensor(value) || (passing === "variadic" && given.args.length > position + 1)
        ? []
        : controlOf(parameter, source.slice(span.from, span.to), value, span, rank);
    const addable =
      !positional && (passing === "either" || passing === "keyword") && !UNINTERESTING.test(name);
    const isData = types.every((type) => /Tensor|None/.test(type));
    return addable && !isData && site?.insert
      ? controlOf(parameter, parameter.default ?? "", undefined, site.insert, rank)
      : [];
  });
}

function holdsTensor(value: unknown): boolean {
  if (isPyValue(value)) return holdsTensor(value.value);
  return Array.isArray(value) ? value.some(holdsTensor) : value instanceof Tensor;
}

export function controlsOf(tools: Tools, { call, site, initSite, inputs }: Step, source: string): Control[] {
  const bound = unlessRefused(() => tools.inspector.bind(call).signature);
  // An overload without arguments, as in x.squeeze(), offers those of the first overload.
  const signature = bound && bound.parameters.length > inputs.length ? bound : signatureOf(tools, call);
  if (!signature) return [];
  const rank = inputs[0]?.tensor.shape.length ?? 0;
  return [
    ...(call.init ? controlsAt(signature.init, call.init, initSite, source, rank) : []),
    ...controlsAt(signature.parameters, call, site, source, rank),
  ];
}

/** The axes that the call names, for the picture of a squeeze. */
export const namedAxes = (controls: Control[]) => controls.find(({ name }) => AXIS.test(name))?.numbers ?? [];

/** The variables that the step's tensors come from, traced back to where they are first made. */
export function inputsOf(session: Session, step: Step, operations: Step[]): Input[] {
  const found = new Map<string, Input>();
  const seen = new Set<number>();
  const visit = ({ id, framework, tensor }: Step["inputs"][number], key: string, before: number) => {
    if (seen.has(id)) return;
    seen.add(id);
    const at = session.statements.findIndex(({ assigned }) =>
      assigned.some(({ form, ids }) => form === "tensor" && ids[0] === id),
    );
    const maker = session.steps
      .slice(0, before)
      .find(({ outputs }) => outputs.some((output) => output.id === id));
    const statement = session.statements[at];
    const derived =
      maker && (!statement || operations.includes(maker) || maker.inputs.some(({ name }) => name !== null));
    if (derived) return maker.inputs.forEach((input) => visit(input, "", maker.index));
    if (statement?.kind !== "assignment" || statement.assigned.length !== 1) return;
    const { name } = statement.assigned[0];
    const guessed = session.guesses.some((guess) => guess.id === `input:${name}`);
    const line =
      session.statements.find(
        ({ kind }, i) => i > at && kind !== "import" && session.statements[i].span.to > 0,
      )?.span.from ?? 0;
    const span = guessed ? { from: line, to: line } : statement.span;
    found.set(name, { name, key, framework, span, shape: tensor.shape, dtype: tensor.dtype });
  };
  step.inputs.slice(0, MOST_INPUT_ROWS).forEach((input, nth) => visit(input, `input${nth}`, step.index));
  return [...found.values()].slice(0, MOST_INPUT_ROWS);
}
