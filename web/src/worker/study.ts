// One operation in every column. It keeps the engine's explanations open for later questions.
import type { CallSite, Session, Step } from "opscope/python";
import { coordinatesOf } from "../box.js";
import {
  type Advice,
  type Comparison,
  differs,
  type Example,
  type Focus,
  MARK,
  type Picture,
} from "../scene.js";
import type { ColumnChoice } from "../state/case.js";
import { drawn, markDifferences, type Side, type Source } from "./column.js";
import { controlsOf, inputsOf, namedAxes } from "./controls.js";
import { collateLesson, einsumLesson } from "./lessons.js";
import { light } from "./light.js";
import { sideOf } from "./sides.js";
import { familyOf } from "./snippet.js";
import { type Tools, unlessRefused } from "./tools.js";

export interface Setting {
  source: string;
  columns: ColumnChoice[];
  slices: Record<string, number>;
}

/** The first cell that differs, else the first that was written, else the first. */
function restingFocus(pictures: Picture[]): Focus | null {
  const outputs = pictures
    .flatMap((picture) => picture.outputs.slice(0, 1))
    .filter(({ marks }) => marks.length > 0);
  for (const wanted of [MARK.differs, MARK.collision, MARK.written, 0]) {
    for (const pane of outputs) {
      const index = pane.marks.findIndex((bits) => (bits & wanted) === wanted);
      if (index >= 0) return { key: pane.key, at: coordinatesOf(pane, index) };
    }
  }
  return null;
}

export class Study {
  sides: Side[] = [];
  private readonly resources: { dispose(): void }[] = [];
  private readonly source: Source;
  readonly controls;
  readonly inputs;

  constructor(
    tools: Tools,
    session: Session,
    step: Step,
    operations: Step[],
    private readonly setting: Setting,
  ) {
    this.controls = controlsOf(tools, step, setting.source);
    this.inputs = inputsOf(session, step, operations);
    const several = step.inputs.length > 1;
    const labels = step.inputs.map(({ name }, i) => name ?? (several ? `t${i}` : "t"));
    const assigned = session.statements[step.statement]?.assigned;
    const result =
      step.outputs[0]?.name ??
      (step.error && /^(\w+) *=[^=]/.exec(setting.source.slice(step.statementSpan.from))?.[1]) ??
      assigned?.[0]?.name ??
      (step.result === null ? labels[0] : null) ??
      "out";
    const inputs = labels.map((label, i) => ({ key: `input${i}`, label }));
    const subject = { inputs, result, family: familyOf(tools, step.call), axes: namedAxes(this.controls) };
    const own: Source["own"] = (resource) => {
      if (resource) this.resources.push(resource);
      return resource;
    };
    this.source = {
      tools,
      session: own(session),
      step,
      subject,
      names: { inputs: labels, result },
      slices: setting.slices,
      own,
    };
  }

  /** The call as it stands in the text, beside its layer's construction, which may stand elsewhere. */
  private sourceCode() {
    const { session, step, names } = this.source;
    const { site, initSite } = step;
    // For a pasted error message, the call is one that the evaluator wrote.
    if (session.guesses.some(({ id }) => id === "stack-error"))
      return session.statements[step.statement].code;
    const textOf = ({ span }: CallSite) => this.setting.source.slice(span.from, span.to);
    const call = initSite ? `${textOf(initSite)}(${names.inputs.join(", ")})` : textOf(site);
    const inPlace = step.result === null || step.inputs.some(({ id }) => id === step.outputs[0]?.id);
    return inPlace && names.inputs.includes(names.result) ? call : `${names.result} = ${call}`;
  }

  async compare(onColumn: (done: number, total: number) => void): Promise<Comparison> {
    const { source, controls, inputs } = this;
    const { tools, step, subject } = source;
    const { columns: choices } = this.setting;
    const known = new Set(tools.frameworks.map(({ id }) => id));
    const first = choices.findIndex(
      ({ framework, code }) => framework === step.call.framework && code === undefined,
    );
    const origin = drawn(source, step.call, first, this.sourceCode(), null);
    this.sides = [origin];
    for (const [index, choice] of choices.entries()) {
      onColumn(index, choices.length);
      if (index !== first && known.has(choice.framework))
        this.sides.push(await sideOf(source, choice, index));
    }

    const columns = this.sides.map(({ column }) => column);
    for (const { picture, verdict } of columns) {
      if (verdict === "values" || (verdict === "shape" && subject.family !== "squeeze"))
        picture?.outputs.forEach((pane, nth) => markDifferences(pane, origin.column.picture?.outputs[nth]));
    }
    const sheets = this.sides.flatMap(({ sheet }) => sheet ?? []);
    const slices = new Map(
      sheets
        .flatMap(({ frames }) => frames.flatMap((frame) => frame.slices))
        .reverse()
        .map((slice) => [slice.id, slice]),
    );
    const tensors = step.inputs.map(({ tensor }) => tensor);
    const remedies = subject.family === "collate" ? collateLesson(tools, tensors, source.names.inputs) : null;
    const contracts = sheets.find(
      ({ nodes, explanation }) => !explanation.error && nodes.some(({ op }) => op === "contract"),
    );
    const focus = restingFocus(columns.flatMap(({ picture }) => picture ?? []));
    return {
      family: subject.family,
      columns,
      controls,
      inputs,
      slices: [...slices.values()].sort((a, b) => a.id.localeCompare(b.id)),
      lesson: remedies ?? (contracts ? einsumLesson(contracts, subject) : null),
      resting: focus && { focus, lighting: this.light(focus) },
    };
  }

  light(focus: Focus) {
    return this.sides.map(({ sheet }) => light(sheet, focus));
  }

  /** A small input on which a column and the source differ, and the range that was searched for one. */
  search(index: number) {
    const { tools, step, names } = this.source;
    const { column, call, searchable } = this.sides[index];
    const other = this.setting.columns[column.choice].code === undefined ? column.framework : call;
    const search =
      searchable && other && unlessRefused(() => tools.side.counterexample(step.call, other, names));
    if (!search) return null;
    const { found } = search;
    const example: Example | null = found && { ...found, cause: found.cause ? tools.say(found.cause) : "" };
    return { example, searched: tools.say(search.searched) };
  }

  /** The slower questions about a column, asked once the pictures are up. */
  advise(index: number): Advice {
    const { tools, step, names, subject } = this.source;
    const { framework, verdict } = this.sides[index].column;
    const matching = (withoutEinsum: boolean) => {
      const match = step.error
        ? null
        : unlessRefused(() => tools.side.match(step.call, framework, { ...names, withoutEinsum }));
      return match && { ...match, notes: match.notes.map(tools.say) };
    };
    const needsMatch = differs(verdict) || verdict === "unnamed";
    return {
      match: needsMatch ? matching(false) : null,
      withoutEinsum:
        subject.family === "einsum" && step.call.name.toLowerCase().includes("einsum") && !needsMatch
          ? matching(true)
          : null,
      search: verdict === "same" && !step.error ? this.search(index) : null,
    };
  }

  /** A whole program in which a column's call is the source. */
  program(index: number) {
    const { tools, step, names } = this.source;
    const { column, call } = this.sides[index];
    const ported = this.setting.columns[column.choice].code === undefined;
    return ported || !call
      ? tools.side.program(step.call, column.framework, names)
      : tools.side.program(call, undefined, { result: names.result });
  }

  dispose() {
    for (const resource of this.resources.splice(0).reverse()) resource.dispose();
  }
}
