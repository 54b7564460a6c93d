// One framework's side of the comparison.
import type { Tensor } from "opscope";
import type { Call, Explanation, Note } from "opscope/inspect";
import type { Judgement, RunError, Session, Step } from "opscope/python";
import { coordinatesOf, indexAt } from "../box.js";
import { type Column, MARK, type Pane, type Problem, type Verdict } from "../scene.js";
import { pictureOf, type Subject } from "./picture.js";
import { type Division, Sheet } from "./sheet.js";
import { signatureOf } from "./snippet.js";
import type { Tools } from "./tools.js";

/** Between floats, differences this small are rounding, and are not marked. */
const TOLERANCE = 1e-5;

/** What every column is compared with. */
export interface Source {
  tools: Tools;
  session: Session;
  step: Step;
  subject: Subject;
  names: { inputs: string[]; result: string };
  slices: Record<string, number>;
  /** Takes what must be freed with the comparison. */
  own<T extends { dispose(): void } | null>(resource: T): T;
}

export interface Side {
  column: Column;
  call: Call | null;
  /** Whether a search for a counterexample can run it on other inputs. */
  searchable: boolean;
  sheet: Sheet | null;
}

export const problemOf = (
  { say }: Tools,
  error: Note & Pick<RunError, "kind" | "type"> & Partial<RunError>,
): Problem => ({
  kind: error.kind,
  type: error.type,
  message: say(error),
  span: error.span,
  line: error.line,
});

const EMPTY = {
  code: "",
  cause: null,
  problem: null,
  quirks: [],
  unspecified: false,
  documentedOnly: false,
  picture: null,
};

export const undrawn = (
  framework: string,
  choice: number,
  rest: Partial<Column> & Pick<Column, "verdict">,
): Side => ({
  column: { ...EMPTY, framework, choice, ...rest },
  call: null,
  searchable: false,
  sheet: null,
});

function verdictOf({ verdict }: Judgement, error: Explanation["error"], { step }: Source): Verdict {
  if (error?.kind === "rejected" && step.error?.kind === "rejected") return "both";
  if (verdict !== "error") return verdict;
  return error ? (error.kind === "absent" ? "absent" : "raises") : "runs";
}

const division = ({ ops, inspector }: Tools, { framework }: Call, divisor: number): Division => ({
  divisor,
  apply: (data, dtype) =>
    ops.scope(() => {
      const args = [ops.tensor(data, null, dtype), divisor];
      const quotient = inspector.invoke({ framework, name: "Tensor.__truediv__", args }) as Tensor;
      return { data: quotient.data(), dtype: quotient.dtype };
    }),
});

export function drawn(
  source: Source,
  call: Call,
  choice: number,
  code: string,
  judgement: (Judgement & { divisor?: number | null }) | null,
  subject = source.subject,
): Side {
  const { tools } = source;
  const explanation = source.own(tools.inspector.explain(call));
  const { error, program, unspecified } = explanation;
  const sheet = new Sheet(
    explanation,
    source.slices,
    judgement?.divisor ? division(tools, call, judgement.divisor) : undefined,
  );
  const count = program.nodes.filter(({ op }) => op === "input").length;
  const inputs = Array.from(
    { length: count },
    (_, i) => subject.inputs[i] ?? { key: `input${i}`, label: `t${i}` },
  );
  const verdict = judgement ? verdictOf(judgement, error, source) : "source";
  const column: Column = {
    framework: call.framework,
    choice,
    code,
    verdict,
    cause: judgement?.cause && verdict !== "both" ? tools.say(judgement.cause) : null,
    problem: error && problemOf(tools, error),
    quirks: [...new Set(program.quirks.map(tools.say))],
    unspecified,
    documentedOnly: signatureOf(tools, call)?.documentedOnly ?? false,
    picture: pictureOf(sheet, { ...subject, inputs }),
  };
  return { column, call, sheet, searchable: true };
}

/** Marks the cells of a column's output that the source's lacks, or holds with another value. */
export function markDifferences(pane: Pane | undefined, reference: Pane | undefined) {
  if (!pane?.values || !reference?.values) return;
  const [width, otherWidth] = [pane, reference].map(({ size }) => size.at(-1) ?? 1);
  const tolerance = (pane.dtype + reference.dtype).includes("float") ? TOLERANCE : 0;
  const { values, marks } = pane;
  const others = reference.values;
  const isClose = (a: number, b: number) =>
    Object.is(a, b) || Math.abs(a - b) <= tolerance * Math.max(1, Math.min(Math.abs(a), Math.abs(b)));
  for (let row = 0; row < marks.length; row += width) {
    const first = indexAt(reference, coordinatesOf(pane, row));
    const shared = first < 0 ? 0 : Math.min(width, otherWidth);
    for (let i = 0; i < width; i++)
      if (i >= shared || !isClose(values[row + i], others[first + i])) marks[row + i] |= MARK.differs;
  }
}
