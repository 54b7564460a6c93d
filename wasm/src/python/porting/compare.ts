import { type Engine, engineOf } from "../../engine.js";
import { misuse, OpscopeError } from "../../errors.js";
import { inspect, loadFull } from "../../inspect/inspector.js";
import type { Inspector } from "../../inspect/types.js";
import { message, type Note } from "../../messages.js";
import { execute } from "../session.js";
import type { RunOptions } from "../types.js";

import { Comparand } from "./comparand.js";
import type { SearchReply } from "./side-by-side.js";
import { titlesOf } from "./titles.js";
import type { Judgement, Verdict } from "./types.js";

export interface CompareOptions extends Pick<RunOptions, "seed" | "timeLimit"> {
  /** The variable to judge, or one for each snippet. The default is the last tensor assigned, or printed from it. */
  variable?: string | readonly [string, string];
  /** Where they differ already, look for the smallest input with the same difference. */
  shrink?: boolean;
}

export interface Comparison {
  verdict: Verdict;
  /** Why they differ or, if they agree everywhere that was searched, the range of that search. */
  reason: string;
  /** `reason`, for wording in another language. */
  note: Note;
  /** Both snippets with the smallest input on which they differ, where they agree on their own. */
  counterexample: [string, string] | null;
}

/** A snippet may compute an argument from its input's shape, so the first find may not hold when it is run. */
const MOST_CANDIDATES = 8;

interface Context {
  engine: Engine;
  inspector: Inspector;
  options: CompareOptions;
}

async function open(source: string, side: 0 | 1, { inspector, options }: Context): Promise<Comparand> {
  const settings = { seed: options.seed, timeLimit: options.timeLimit, shapesOnly: true };
  let session = await execute(source, settings);
  const hasGuessedInput = session.guesses.some(({ kind }) => kind === "input");
  // A counterexample is an edit of the runnable program, with its guessed imports and inputs.
  if (!session.error && session.code.trimEnd() !== source.trimEnd()) {
    const { code, framework } = session;
    session.dispose();
    session = await execute((source = code), { ...settings, framework });
  }
  try {
    // A gap of ours, or text that is no Python, says nothing about the frameworks.
    if (session.error && session.error.kind !== "rejected" && session.error.kind !== "absent")
      throw new OpscopeError(session.error, `line ${session.error.line}`);
    const { variable } = options;
    const name = typeof variable === "object" ? variable[side] : variable;
    if (!session.error && name !== undefined && !session.tensors.has(name))
      throw misuse("compare/no-variable", { name });
    if (!session.error && session.lastAssigned === null && session.steps.length === 0)
      throw misuse("compare/no-tensor");
    return new Comparand(inspector, source, session, name, hasGuessedInput);
  } catch (error) {
    session.dispose();
    throw error;
  }
}

type Candidate = SearchReply["found"][number];

interface SnippetJudgement extends Judgement {
  /** Where the values are too many to compute: small inputs that differ, and what holds if none can be run. */
  small?: { found: Candidate[]; otherwise: Judgement };
}

function ask<Reply>(service: string, a: Comparand, b: Comparand, { engine, inspector }: Context): Reply {
  const titles = titlesOf(inspector, a.session.framework, b.session.framework);
  const frameworks = [a.inputFrameworks(), b.inputFrameworks()];
  return engine.service(service, a.side(titles[0]), b.side(titles[1]), null, ...frameworks, MOST_CANDIDATES);
}

function judge(a: Comparand, b: Comparand, context: Context): SnippetJudgement {
  const titles = titlesOf(context.inspector, a.session.framework, b.session.framework);
  const side = [a, b].findIndex(({ session }) => session.error);
  const error = [a, b][side]?.session.error;
  if (!error) return ask("port.judgeSnippets", a, b, context);
  const rule =
    a.session.error && b.session.error
      ? "compare/both-refuse"
      : error.kind === "absent"
        ? "compare/absent"
        : "compare/refuses";
  return {
    verdict: "error",
    cause: {
      rule,
      details: { side: titles[side], type: error.type, why: { rule: error.rule, details: error.details } },
    },
  };
}

/** Both snippets with a candidate's inputs, and whether they then differ. Null if they cannot be run so. */
async function rerun(a: Comparand, b: Comparand, { inputs }: Candidate, context: Context) {
  const [first, second] = [a.withInputs(inputs[0]), b.withInputs(inputs[1])];
  if (first === null || second === null) return null;
  try {
    using x = await open(first, 0, context);
    using y = await open(second, 1, context);
    const { verdict, cause } = judge(x, y, context);
    if (verdict === "unknown" || cause?.rule === "compare/both-refuse") return null;
    return { verdict, sources: [first, second] as [string, string] };
  } catch (error) {
    if (error instanceof OpscopeError) return null;
    throw error;
  }
}

/** The verdict, and the small input that it rests on, if it does. */
async function decide(
  a: Comparand,
  b: Comparand,
  context: Context,
): Promise<[Judgement, Comparison["counterexample"]]> {
  const { small, ...judgement } = judge(a, b, context);
  let agreed = false;
  for (const candidate of small?.found ?? []) {
    const again = await rerun(a, b, candidate, context);
    if (again?.verdict === "values") return [candidate, again.sources];
    agreed ||= again?.verdict === judgement.verdict;
  }
  return [small && !agreed ? small.otherwise : judgement, null];
}

/**
 * Runs two snippets, in one framework or two, and says whether and why their results differ.
 * It throws an `OpscopeError` if either is not Python, or uses what opscope does not model, or if at a size too large
 * to compute nothing can tell whether the values agree.
 */
export async function compare(
  first: string,
  second: string,
  options: CompareOptions = {},
): Promise<Comparison> {
  const ops = await loadFull();
  const context = { engine: engineOf(ops), inspector: inspect(ops), options };
  using a = await open(first, 0, context);
  using b = await open(second, 1, context);
  const [{ verdict, cause }, restsOn] = await decide(a, b, context);
  if (verdict === "unknown") throw new OpscopeError({ kind: "unmodelled", type: "", ...(cause as Note) });

  let note = cause;
  let counterexample = restsOn;
  if (!restsOn && (verdict === "same" || (options.shrink && !a.session.error && !b.session.error))) {
    const { found, searched } = ask<SearchReply>("port.search", a, b, context);
    for (const candidate of found) {
      const again = await rerun(a, b, candidate, context);
      if (!again || again.verdict === "same") continue;
      counterexample = again.sources;
      const shapes = candidate.inputs[0].map(({ shape }) => shape.join("×") || "()");
      if (verdict === "same")
        note = { rule: "compare/agree-here-only", details: { shapes, why: candidate.cause } };
      break;
    }
    note ??= { rule: "compare/agree", details: { searched } };
  }
  return { verdict, reason: message(note as Note), note: note as Note, counterexample };
}
