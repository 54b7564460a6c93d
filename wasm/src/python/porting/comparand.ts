import type { Inspector } from "../../inspect/types.js";
import type { Note } from "../../messages.js";
import type { Session, Step, TensorRef } from "../types.js";
import {
  type Action,
  actionOf,
  drawsRandom,
  givenValues,
  type InputListing,
  writesInPlace,
} from "./actions.js";
import { mentionsIn } from "./naming.js";

/** Calls that only set an input up, where all their own inputs are such. */
const SETS_UP = /(^|\.)(reshape|view|repeat|tile)$/;

function onlyConverts(inspector: Inspector, { call, inputs, outputs }: Step): boolean {
  if (inputs[0].framework !== outputs[0].framework) return true;
  using explanation = inspector.explain(call);
  return explanation.program.nodes.every(({ op }) => op === "input" || op === "cast" || op === "reshape");
}

/** The tensor printed last, if pooling, indexing or the like made it and nothing of that kind came before `assigned`. */
function printedResult(inspector: Inspector, session: Session, assigned: TensorRef): TensorRef | undefined {
  const printed = session.statements
    .flatMap(({ prints }) => prints.flatMap(({ args }) => args.flat().flatMap(mentionsIn)))
    .at(-1);
  const stepOf = (id?: number) =>
    session.steps.findIndex(({ outputs }) => outputs.some((ref) => ref.id === id));
  const firstWork = session.steps.findIndex(
    ({ call, inputs, error }) =>
      !error &&
      inputs.length > 0 &&
      !SETS_UP.test(call.name) &&
      inspector.bind(call).signature.family !== "support",
  );
  return stepOf(assigned.id) < firstWork && firstWork <= stepOf(printed?.id)
    ? session.steps[stepOf(printed?.id)].outputs.find(({ id }) => id === printed?.id)
    : undefined;
}

/** The last tensor assigned, unless that is only an input to what the snippet prints. */
function resultOf(inspector: Inspector, session: Session): TensorRef | undefined {
  const assigned = session.tensors.get(session.lastAssigned ?? "");
  return assigned
    ? (printedResult(inspector, session, assigned) ?? assigned)
    : session.steps.at(-1)?.outputs.at(0);
}

/** One side of a comparison: a snippet cut into the inputs that it sets up and the steps that then work on them. */
export class Comparand implements Disposable {
  readonly #actions: Action[];
  readonly #output: number;
  /** In order of first use. */
  readonly #inputs: TensorRef[] = [];

  constructor(
    inspector: Inspector,
    private readonly source: string,
    readonly session: Session,
    variable: string | undefined,
    private readonly hasGuessedInput: boolean,
  ) {
    const output = variable === undefined ? resultOf(inspector, session) : session.tensors.get(variable);
    this.#output = output?.id ?? -1;
    const steps = session.error || !output ? [] : this.#workingSteps(inspector, output.id);
    const made = new Set<number>();
    for (const { inputs, outputs } of steps) {
      for (const input of inputs) {
        if (!made.has(input.id)) this.#inputs.push(input);
        made.add(input.id);
      }
      for (const { id } of outputs) made.add(id);
    }
    this.#actions =
      output && !made.has(output.id)
        ? [givenValues(output.tensor, output.id, output.id + 1)]
        : steps.map(actionOf);
  }

  side(title: string | Note): unknown[] {
    return [
      this.#actions,
      this.#output,
      title,
      this.#inputs.filter((ref) => ref.random || this.hasGuessedInput).map(({ id }) => id),
    ];
  }

  inputFrameworks(): string[] {
    return this.#inputs.length > 0
      ? this.#inputs.map(({ framework }) => framework)
      : [this.session.framework];
  }

  /** The snippet with other inputs, or null if one has no place in the text. */
  withInputs(listings: InputListing[]): string | null {
    const edits: { from: number; to: number; text: string }[] = [];
    for (const [i, { id }] of this.#inputs.entries()) {
      const { code } = listings[i];
      const span = this.session.steps.find(({ outputs }) => outputs.some((output) => output.id === id))?.site
        .span;
      const expression = /^\$ = (.*)\n$/.exec(code)?.[1];
      if (!span || expression === undefined) return null;
      edits.push({ ...span, text: expression });
    }
    let text = this.source;
    for (const { from, to, text: replacement } of edits.sort((a, b) => b.from - a.from))
      text = text.slice(0, from) + replacement + text.slice(to);
    const imports = new Set(listings.flatMap((listing) => listing.imports.split("\n")));
    return (
      [...imports]
        .filter((line) => line && !new RegExp(`^${line}\\b(?!\\.| as)`, "m").test(text))
        .map((line) => `${line}\n`)
        .join("") + text
    );
  }

  [Symbol.dispose](): void {
    this.session.dispose();
  }

  #workingSteps(inspector: Inspector, output: number): Step[] {
    // Backwards from the output. A write in place may be seen through any tensor.
    const needed = new Set([output]);
    const steps = this.session.steps
      .toReversed()
      .filter((step) => {
        if (!writesInPlace(step) && !step.outputs.some(({ id }) => needed.has(id))) return false;
        for (const { id } of step.inputs) needed.add(id);
        return !step.error;
      })
      .reverse();

    const worked = new Set<number>();
    return steps.filter((step) => {
      if (step.inputs.length === 0 || drawsRandom(inspector, step)) return false;
      const fromSetUp =
        step.inputs.length === 1 &&
        step.outputs.length === 1 &&
        step.inputs[0].id !== step.outputs[0].id &&
        !worked.has(step.inputs[0].id);
      // An input that takes the other side's values would lose whatever was computed into it.
      const isPlain = (): boolean =>
        SETS_UP.test(step.call.name) ||
        (inspector.bind(step.call).signature.family === "support" &&
          (!(step.inputs[0].random || this.hasGuessedInput) || onlyConverts(inspector, step)));
      // A tensor with a name may be used again, and its uses must change with it.
      const isShared = steps.some(
        (other) => other !== step && other.inputs.some(({ id }) => id === step.inputs[0].id),
      );
      if (fromSetUp && step !== steps.at(-1) && !isShared && isPlain()) return false;
      for (const { id } of [...step.inputs, ...step.outputs]) worked.add(id);
      return true;
    });
  }
}
