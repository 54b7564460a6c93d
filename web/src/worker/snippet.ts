// Runs Python, and finds the operations in it that are worth a picture.
import type { Call, Signature } from "opscope/inspect";
import { execute, type RunOptions, type Session, type Step } from "opscope/python";
import { elementCount } from "../box.js";
import type { Family } from "../scene.js";
import { type Tools, unlessRefused } from "./tools.js";

/** Beyond this a case is answered from shapes alone. */
const MOST_ELEMENTS = 2 ** 22;
/** The user can stop the worker, so a snippet may take longer here than in `run`. */
const TIME_LIMIT_MS = 20_000;
const MOST_STEPS = 40;
const MOST_JUDGED = 12;

const FAMILY_OF: Record<Signature["family"], Family | null> = {
  pooling: "pooling",
  scatter: "scatter",
  gather: "scatter",
  shape: "squeeze",
  einsum: "einsum",
  collate: "collate",
  support: null,
};

const signatures = new Map<string, Signature | undefined>();

/** Of several overloads, the first. */
export function signatureOf({ inspector }: Tools, { framework, name }: Call) {
  const key = `${framework} ${name}`;
  if (!signatures.has(key)) signatures.set(key, inspector.signatures(framework, name)[0]);
  return signatures.get(key);
}

export const familyOf = (tools: Tools, call: Call) =>
  FAMILY_OF[signatureOf(tools, call)?.family ?? "support"];

/** Shapes come first, since they cost nothing; values follow if they are small enough to hold. */
export async function runSnippet({ inspector }: Tools, source: string, options: RunOptions) {
  const shapes = await execute(source, { ...options, timeLimit: TIME_LIMIT_MS, shapesOnly: true });
  const tensors = shapes.steps.flatMap(({ inputs, outputs }) =>
    [...inputs, ...outputs].map(({ tensor }) => tensor),
  );
  const hollow = tensors.filter((tensor) => !inspector.hasValues(tensor));
  if (hollow.length === 0 || hollow.some(({ shape }) => elementCount(shape) > MOST_ELEMENTS)) return shapes;
  shapes.dispose();
  return execute(source, { ...options, timeLimit: TIME_LIMIT_MS });
}

/** Steps that only build an input, or only print a result, are left out unless there is nothing else. */
export function operationsOf(tools: Tools, { steps, statements }: Session): Step[] {
  const isPlumbing = (step: Step) => {
    const family = familyOf(tools, step.call);
    const made = (id: number) =>
      steps.find((other) => other.outputs[0]?.id === id)?.statement === step.statement;
    if (family === "squeeze")
      return !/squeeze|expand_dims/i.test(step.call.name) && step.inputs.every(({ id }) => made(id));
    return (
      family === null ||
      (step.call.name === "Tensor.__getitem__" && statements[step.statement]?.prints.length > 0)
    );
  };
  const candidates = steps.filter((step) => step.inputs.length > 0 && signatureOf(tools, step.call));
  const telling = candidates.slice(0, 10 * MOST_STEPS).filter((step) => step.error || !isPlumbing(step));
  return telling.length > 0 ? telling.slice(0, MOST_STEPS) : candidates.slice(-1);
}

/** For each of a few operations, whether any of the frameworks answers it differently. */
export function whichDiffer({ side }: Tools, operations: Step[], frameworks: string[]) {
  const differsIn = ({ call }: Step, framework: string) => {
    const port = framework === call.framework ? null : unlessRefused(() => side.naive(call, framework));
    port?.dispose();
    return port !== null && port.verdict !== "same" && port.verdict !== "unknown";
  };
  const several = operations.length > 1;
  return operations.map(
    (step, i) =>
      several && !step.error && i < MOST_JUDGED && frameworks.some((framework) => differsIn(step, framework)),
  );
}

/** The step that raised, else the first that differs, else the last that is more than a reshape or an index. */
export function mainOperation(tools: Tools, operations: Step[], differing: boolean[]) {
  if (differing.includes(true) && !operations.at(-1)?.error) return differing.indexOf(true);
  const minor = ({ call }: Step) =>
    call.name === "Tensor.__getitem__" ||
    (familyOf(tools, call) === "squeeze" && !/squeeze|expand_dims/i.test(call.name));
  const last = operations.findLastIndex((step) => step.error || !minor(step));
  return last < 0 ? operations.length - 1 : last;
}
