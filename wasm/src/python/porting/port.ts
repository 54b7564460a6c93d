import { engineOf } from "../../engine.js";
import { OpscopeError } from "../../errors.js";
import { inspect, loadFull } from "../../inspect/inspector.js";
import type { Inspector } from "../../inspect/types.js";
import { message, type Note } from "../../messages.js";
import { execute } from "../session.js";
import type { Print, RunOptions, Session } from "../types.js";
import { type Action, actionOf, drawsRandom, firstValues, givenValues } from "./actions.js";
import { InnerComments, isBlock } from "./comments.js";
import { Naming } from "./naming.js";
import type { SnippetReply } from "./side-by-side.js";
import type { Fidelity } from "./types.js";

export interface PortOptions extends Pick<
  RunOptions,
  "framework" | "seed" | "inputs" | "guesses" | "timeLimit"
> {
  /** Spell contractions as multiply-and-sum or matmul. It is done anyway where the target has no einsum on a CPU. */
  withoutEinsum?: boolean;
}

export interface Port {
  /** A whole program. Empty when the fidelity is "none". */
  code: string;
  fidelity: Fidelity;
  /** The conditions, or why there is no port. */
  notes: string[];
  /** `notes`, for wording in another language. */
  rules: Note[];
}

/** The ported program in pieces: text as it stands, and the numbers of groups of actions. */
class Outline {
  readonly actions: Action[] = [];
  readonly groupEnds: number[] = [];
  readonly pieces: (string | { group: number; comment: string | null })[] = [];

  closeGroup(comment: string | null = null): void {
    this.pieces.push({ group: this.groupEnds.push(this.actions.length) - 1, comment });
  }

  text({ code, imports }: SnippetReply): string {
    const body = this.pieces.map((piece) => {
      if (typeof piece === "string") return piece;
      return piece.comment === null
        ? code[piece.group]
        : `${code[piece.group].trimEnd()}  ${piece.comment}\n`.trimStart();
    });
    return `${imports}\n${body.join("")}`;
  }
}

function printText({ args, keywords }: Print, naming: Naming): string {
  const texts = args.map((parts) => {
    const expressions = parts.map((part) =>
      "id" in part
        ? naming.text([part])
        : "display" in part
          ? naming.text(part.display)
          : JSON.stringify(part.text),
    );
    return expressions.length === 1
      ? expressions[0]
      : expressions.map((text) => (text.startsWith('"') ? text : `str(${text})`)).join(" + ");
  });
  const settings = Object.entries(keywords).map(([name, text]) => `${name}=${JSON.stringify(text)}`);
  return `print(${[...texts.map((text) => text || '""'), ...settings].join(", ")})\n`;
}

function outlineOf(source: string, session: Session, inspector: Inspector, naming: Naming): Outline {
  const outline = new Outline();
  for (const { id, tensor } of session.inputs)
    outline.actions.push(givenValues(tensor, id, naming.spareObject()));
  const inner = new InnerComments(source, session);
  let next = 0;
  const addStepsUntil = (isDue: (index: number) => boolean): void => {
    for (; next < session.steps.length && isDue(next); next++) {
      const step = session.steps[next];
      if (step.error || step.outputs.length + step.inputs.length === 0) continue;
      const comments = inner.take(step);
      if (comments.length > 0) outline.closeGroup();
      outline.pieces.push(...comments.map((comment) => `${comment}\n`));
      if (!drawsRandom(inspector, step)) outline.actions.push(actionOf(step));
      else
        step.outputs.forEach(({ id }, i) =>
          outline.actions.push(
            givenValues(firstValues(session, step, i), id, naming.spareObject(), step.call),
          ),
        );
    }
  };
  for (const [index, statement] of session.statements.entries()) {
    const ownsStep = (step: number): boolean => session.steps[step].statement <= index;
    outline.pieces.push(...statement.comments.map((comment) => `${comment}\n`));
    for (const print of statement.prints) {
      addStepsUntil((step) => step < print.afterSteps);
      outline.closeGroup();
      outline.pieces.push(printText(print, naming));
    }
    addStepsUntil(ownsStep);
    // Beside a print, a comment usually holds output, which is the source framework's.
    outline.closeGroup(
      statement.prints.length > 0 || isBlock(statement.kind) ? null : statement.trailingComment,
    );
    outline.pieces.push(...naming.linesAfter(index));
  }
  return outline;
}

function result(code: string, fidelity: Fidelity, rules: Note[]): Port {
  return { code, fidelity, notes: rules.map((note) => message(note)), rules };
}

/** Rewrites a snippet for another framework. Loops and classes are unrolled into the calls that they made. */
export async function port(source: string, target: string, options: PortOptions = {}): Promise<Port> {
  const ops = await loadFull();
  const inspector = inspect(ops);
  inspector.lookup(target, "");
  using session = await execute(source, { ...options, shapesOnly: true });
  if (session.error)
    return result("", "none", [
      {
        rule: "port/source-fails",
        details: {
          line: session.error.line,
          why: { rule: session.error.rule, details: session.error.details },
        },
      },
    ]);
  if (session.truncated) return result("", "none", [{ rule: "port/too-many-steps", details: {} }]);

  const naming = new Naming(session);
  const outline = outlineOf(source, session, inspector, naming);
  try {
    const reply = engineOf(ops).service<SnippetReply>(
      "port.snippet",
      outline.actions,
      target,
      naming.byObject(),
      [...session.variables.keys()],
      outline.groupEnds,
      false,
      options.withoutEinsum,
    );
    const conditions = session.readsValues
      ? [...reply.conditions, { rule: "port/if-same-decisions", details: {} }]
      : reply.conditions;
    return result(outline.text(reply), conditions.length > 0 ? "conditional" : "exact", conditions);
  } catch (error) {
    if (!(error instanceof OpscopeError)) throw error;
    return result("", "none", [{ rule: error.rule, details: error.details }]);
  }
}
