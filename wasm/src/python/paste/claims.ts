// Holds the output that came with a paste against what its code really prints.
import type { Claim, RunError, Span } from "../types.js";
import { ERROR_LINE } from "./error-line.js";
import { readTensor } from "./printed.js";
import { onlyValues, tokensOf } from "./values.js";

export interface Passage {
  text: string;
  span: Span;
}

/** What one `print` wrote, where in the paste it ends, and where its top-level statement begins. */
interface Output {
  text: string;
  end: number;
  statementFrom: number;
  random: boolean;
}

const LABEL =
  /^\s*(?:(?:out(?:put)?s?|results?|prints?|(?:output )?shape|输出|结果)(?:结果)?(?:\[\d+\])? ?[:：]?|[-=]+>|>>>)/i;

/** Comments, and strings that serve as such, that hold nothing but values. Neighbouring lines are joined. */
export function outputComments(source: string, comments: readonly Span[]): Passage[] {
  const passages: Passage[] = [];
  for (const span of comments) {
    const text = source
      .slice(span.from, span.to)
      .replace(/^[#＃]|^['"]+|['"]+$/g, "")
      .replace(LABEL, "")
      .replace(/^ /, "");
    if (!onlyValues(text)) continue;
    const last = passages.at(-1);
    if (last && source.slice(last.span.to, span.from).trim() === "") {
      last.text += `\n${text}`;
      last.span.to = span.to;
    } else {
      passages.push({ text, span: { ...span } });
    }
  }
  return passages.filter(({ text }) => tokensOf(text).some((token) => token !== "..."));
}

/** Half a unit of the last place that these numbers were written to. */
function roundingOf(tokens: readonly string[], leastPlaces: number): number {
  const places = tokens.reduce(
    (most, token) => Math.max(most, /\.(\d*)/.exec(token)?.[1]?.length ?? 0),
    leastPlaces,
  );
  return 0.51 * 10 ** -places;
}

function agree(claimed: readonly string[], real: readonly string[], random: boolean): boolean {
  if (claimed.length !== real.length) return false;
  const rounding = Math.max(roundingOf(claimed, 2), roundingOf(real, 4));
  return claimed.every((token, at) => {
    const other = real[at] ?? "";
    if (token === other || token === "[" || other === "[") return token === other;
    const [a, b] = [Number(token), Number(other)];
    const scale = /e/.test(token + other) ? Math.abs(a) : 1;
    return random || Math.abs(a - b) <= rounding * scale + (Number.isInteger(a) ? 0 : 1e-6 * Math.abs(a));
  });
}

/** A passage may show all that was printed since the passage before it, or only the last of that, or one line of a loop. */
function judge(expected: string, outputs: readonly Output[]): Pick<Claim, "actual" | "verdict"> | null {
  const claimed = tokensOf(expected);
  const textOf = (run: readonly Output[]) =>
    run
      .map((output) => output.text)
      .join("")
      .trimEnd();
  const squeezed = (text: string) => text.replace(/\s+/g, "");
  const recent = outputs.slice(-32);
  const runs = [outputs, ...recent.flatMap((output, at) => [recent.slice(at), [output]])].filter(
    // A far longer text cannot match, and reading it again for each run would be slow.
    (run) => run.reduce((length, { text }) => length + text.length, 0) < 20_000 + 20 * expected.length,
  );
  for (const run of runs) {
    const actual = textOf(run);
    const shape = readTensor(actual)?.shape.map(String);
    const same =
      claimed.length === 0
        ? squeezed(expected) === squeezed(actual)
        : agree(claimed, tokensOf(actual), false) ||
          (shape && shape.length > 1 && shape.join() === claimed.join());
    if (same) return { actual, verdict: "same" };
  }
  const random = runs.find(
    (run) => run.some((output) => output.random) && agree(claimed, tokensOf(textOf(run)), true),
  );
  if (random) return { actual: textOf(random), verdict: "random" };
  const actual = textOf(outputs);
  // Prose, or values that someone shortened by hand, cannot be judged.
  if (claimed.length === 0 || (claimed.includes("...") && !actual.includes("..."))) return null;
  return { actual, verdict: "differs" };
}

export interface Events {
  outputs: readonly Output[];
  /** Where the top-level statements begin. */
  starts: readonly number[];
  /** A failure that is not `shown` by the paste stopped the snippet. */
  failures: readonly { error: RunError; statementFrom: number; shown: boolean }[];
}

export function checkClaims(
  source: string,
  passages: readonly Passage[],
  { outputs, starts, failures }: Events,
): Claim[] {
  const claims: Claim[] = [];
  const failureAt = new Map(failures.map((failure) => [failure.statementFrom, failure]));
  const stopped = failures.find((failure) => !failure.shown);
  let [used, statement] = [0, -1];
  for (const { text, span } of [...passages].sort((a, b) => a.span.from - b.span.from)) {
    while ((starts[statement + 1] ?? Infinity) <= span.from) statement++;
    const start = starts[statement] ?? -1;
    const first = used;
    while ((outputs[used]?.statementFrom ?? Infinity) <= start) used++;
    const pending = outputs.slice(first, used);
    const expected = text
      .replace(LABEL, "")
      .replace(/^.*(Warning\b|\[WARNING\]).*\n?/gm, "")
      .trim();
    const raised = ERROR_LINE.exec(expected)?.[1];
    const failure = failureAt.get(start) ?? (stopped && stopped.statementFrom <= start ? stopped : undefined);
    let judged: Pick<Claim, "actual" | "verdict"> | null;
    if (failure) {
      const { kind, type, message } = failure.error;
      const comparable =
        (raised || failure.statementFrom === start) && (kind === "rejected" || kind === "absent");
      judged = comparable
        ? { actual: `${type}: ${message}`, verdict: raised === type ? "same" : "differs" }
        : null;
    } else if (raised && !pending.some((output) => output.text.includes(raised))) {
      judged = { actual: pending.map((output) => output.text).join(""), verdict: "differs" };
    } else if (pending.at(-1)?.statementFrom === start) {
      // A comment beside a statement speaks of that statement alone.
      const own = pending.filter(({ statementFrom }) => statementFrom === start);
      const lineBefore = source.slice(source.lastIndexOf("\n", span.from) + 1, span.from);
      judged = judge(expected, /\)\s*$/.test(lineBefore) ? own : pending);
    } else {
      // A `print` inside a function runs later than the comment beside it.
      const beside = outputs.filter(
        ({ end }) => end <= span.from && span.from - end < 200 && source.slice(end, span.from).trim() === "",
      );
      judged = beside.length > 0 ? judge(expected, beside) : null;
    }
    if (judged) claims.push({ span, expected, ...judged });
    if (failure && !failure.shown) break;
  }
  return claims;
}
