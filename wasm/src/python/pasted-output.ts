import type { Attempt } from "./attempt.js";
import { type Passage, checkClaims, outputComments } from "./paste/claims.js";
import type { Claim } from "./types.js";

/** `passages` are the lines of output that the paste held outside its comments. */
export function listClaims(
  { code, script, printer, job, failures }: Attempt,
  passages: readonly Passage[],
): Claim[] {
  const pasted = script.body.map((node) => code.locate(node).from);
  const remarks = new Set(
    script.body.filter(
      (node) => node.kind === "expression" && /^("""|''')/.test(code.text.slice(node.from, node.from + 3)),
    ),
  );
  // Lines that we added may stand for a place that is later or earlier than their neighbours'.
  const starts = pasted.filter((_, at) => !remarks.has(script.body[at])).sort((a, b) => a - b);
  const comments = outputComments(
    job.source,
    [...script.comments, ...remarks].map((span) => code.locate(span)).sort((a, b) => a.from - b.from),
  );
  const outputs = printer.prints.map(({ text, random, statement, span }) => ({
    text,
    end: span.to,
    random,
    statementFrom: pasted[statement] ?? 0,
  }));
  const failed = failures.map(({ statement, ...failure }) => ({
    ...failure,
    statementFrom: pasted[statement] ?? 0,
  }));
  return checkClaims(job.source, [...passages, ...comments], { outputs, starts, failures: failed });
}
