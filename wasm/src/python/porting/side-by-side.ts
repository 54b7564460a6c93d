import type { Call } from "../../call.js";
import { encodeCall, type Engine, engineOf, plain } from "../../engine.js";
import { OpscopeError } from "../../errors.js";
import { inspect, loadFull } from "../../inspect/inspector.js";
import type { Inspector } from "../../inspect/types.js";
import type { Note } from "../../messages.js";
import type { PyValue } from "../../py.js";
import { type Action, type InputListing, type Listing, programOf, tensorsOf } from "./actions.js";
import { titlesOf } from "./titles.js";
import type { Judgement, MatchingCode, NaivePort, Names, Search, SideBySide } from "./types.js";

export interface SearchReply {
  found: (Judgement & { inputs: [InputListing[], InputListing[]] })[];
  searched: Note;
}

interface NaiveReply extends Judgement {
  listing: Listing;
  divisor: number | null;
}

export interface SnippetReply {
  code: string[];
  imports: string;
  conditions: Note[];
}

/** Objects 0, 1, ... are the call's tensors, and the next ones its results. */
function actionsOf(call: Call, results = 0): Action[] {
  const inputs = tensorsOf(call).map((_, i) => i);
  return [[encodeCall(call), inputs, Array.from({ length: results }, (_, i) => inputs.length + i)]];
}

function inputNames(call: Call, { inputs = [] }: Names): string[] {
  return tensorsOf(call).map((_, i) => inputs[i] ?? (i === 0 ? "x" : `x${i + 1}`));
}

function named(inputs: InputListing[], names: string[]): Listing[] {
  return inputs
    .filter((_, i) => names.indexOf(names[i]) === i)
    .map((input) => ({ ...input, code: input.code.replaceAll("$", names[inputs.indexOf(input)]) }));
}

class Columns implements SideBySide {
  constructor(
    private readonly engine: Engine,
    private readonly inspector: Inspector,
  ) {}

  naive(call: Call, target: string, names: Names = {}): NaivePort | null {
    const found = this.#naive(call, target, names);
    if (!found) return null;
    const dispose = (): void => tensorsOf(found.call).forEach((tensor) => tensor.dispose());
    return {
      verdict: found.verdict,
      cause: found.cause,
      call: found.call,
      divisor: found.divisor,
      text: found.listing.code.trimEnd(),
      dispose,
      [Symbol.dispose]: dispose,
    };
  }

  judge(call: Call, other: Call): Judgement {
    return this.engine.service("port.judge", ...this.#pair(call, other));
  }

  match(call: Call, target: string, options: Names & { withoutEinsum?: boolean } = {}): MatchingCode {
    const result = options.result ?? "y";
    try {
      using explanation = this.inspector.explain(call);
      if (explanation.error) throw explanation.error;
      const { outputs, nodes } = explanation.program;
      const names = inputNames(call, options);
      // An in-place call returns its own argument.
      const writes = nodes.some(({ op, owner }) => op === "assign" && owner < names.length);
      const results = writes ? [] : outputs.map((_, i) => (i === 0 ? result : `${result}${i + 1}`));
      const actions = actionsOf(call, results.length);
      const { code, imports, conditions } = this.engine.service<SnippetReply>(
        "port.snippet",
        actions,
        target,
        [...names, ...results],
        [],
        [1],
        true,
        options.withoutEinsum,
      );
      return {
        code: code[0].trimEnd(),
        imports,
        fidelity: conditions.length > 0 ? "conditional" : "exact",
        notes: conditions,
      };
    } catch (error) {
      if (!(error instanceof OpscopeError)) throw error;
      return {
        code: "",
        imports: "",
        fidelity: "none",
        notes: [{ rule: error.rule, details: error.details }],
      };
    }
  }

  counterexample(call: Call, other: Call | string, names: Names = {}): Search {
    const [second, target] = typeof other === "string" ? [call, other] : [other, other.framework];
    const frameworks = [tensorsOf(call).map(() => call.framework), tensorsOf(second).map(() => target)];
    const { found, searched } = this.engine.service<SearchReply>(
      "port.search",
      ...this.#pair(call, other),
      ...frameworks,
      1,
    );
    if (found.length === 0) return { found: null, searched };
    const { verdict, cause, inputs } = found[0];
    const sources: [string, string] = [
      this.#program(call, call.framework, names, inputs[0]),
      this.#program(second, target, names, inputs[1]),
    ];
    return { found: { verdict, cause, sources, shapes: inputs[0].map(({ shape }) => shape) }, searched };
  }

  program(call: Call, target = call.framework, names: Names = {}): string {
    const tensors = tensorsOf(call);
    return this.#program(
      call,
      target,
      names,
      this.engine.service(
        "port.inputs",
        tensors,
        tensors.map(() => target),
      ),
    );
  }

  #program(call: Call, target: string, names: Names, inputs: InputListing[]): string {
    const found = this.#naive(call, target, names);
    if (found) tensorsOf(found.call).forEach((tensor) => tensor.dispose());
    return programOf([...named(inputs, inputNames(call, names)), ...(found ? [found.listing] : [])]);
  }

  #pair(call: Call, other: Call | string): [unknown, unknown, unknown] {
    const [first, second] = titlesOf(
      this.inspector,
      call.framework,
      typeof other === "string" ? other : other.framework,
    );
    return [
      [actionsOf(call), -1, first, []],
      typeof other === "string" ? other : [actionsOf(other), -1, second, []],
      second,
    ];
  }

  #naive(call: Call, target: string, names: Names): (NaiveReply & { call: Call }) | null {
    const reply = this.engine.typedService(
      "port.naive",
      ...this.#pair(call, target),
      inputNames(call, names),
      names.result ?? "y",
    ) as PyValue<"list"> | null;
    if (!reply) return null;
    const [about, framework, name, args, kwargs, initArgs, initKwargs] = reply.value;
    const part = (positional: unknown, keywords: unknown) => ({
      args: (positional as PyValue<"list">).value,
      kwargs: Object.fromEntries((keywords as PyValue<"dict">).value as [string, unknown][]),
    });
    const ported: Call = { framework: framework as string, name: name as string, ...part(args, kwargs) };
    if (this.inspector.lookup(ported.framework, ported.name) === "layer")
      ported.init = part(initArgs, initKwargs);
    return { ...(plain(about) as NaiveReply), call: ported };
  }
}

/** What the playground's columns show. Its calls take the tensors of `execute` and `loadFull`. */
export async function sideBySide(): Promise<SideBySide> {
  const ops = await loadFull();
  return new Columns(engineOf(ops), inspect(ops));
}
