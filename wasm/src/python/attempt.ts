import type { Tensor } from "../tensor.js";
import { asFailure, countUpTo, describeFailure } from "./errors.js";
import { Failure } from "./failure.js";
import { type Engine, guarded } from "./frameworks/engine.js";
import { Recorder } from "./frameworks/recorder.js";
import { Runtime } from "./frameworks/runtime.js";
import { TensorValue } from "./frameworks/tensor.js";
import { type Dialects, Imports, type Libraries } from "./imports.js";
import { Instance } from "./language/classes.js";
import type { Host, Position } from "./language/host.js";
import { Interpreter } from "./language/interpreter.js";
import type { Value } from "./language/values.js";
import { meter } from "./limits.js";
import type { Paste } from "./paste/clean.js";
import { ERROR_LINE } from "./paste/error-line.js";
import type { Mapped } from "./paste/mapped.js";
import { Printer } from "./printer.js";
import type { Script, Statement } from "./syntax/ast.js";
import { parse } from "./syntax/statements.js";
import { type Binding, bindingOf } from "./statements.js";
import type { RunError, RunOptions, TensorRef } from "./types.js";

/** What stays the same over every attempt at one paste. */
export interface Job {
  engine: Engine;
  source: string;
  options: RunOptions;
  /** Without them, a snippet can import only the frameworks' operations. */
  libraries?: Libraries;
  /** The memory for the steps' copies of tensors. */
  copyBytes: number;
  /** What stands for a tensor among the variables. */
  present(tensor: Tensor): unknown;
}

/** `exit()` and `exit(0)` end a program well. */
function isCleanExit({ exception, type, details }: Failure): boolean {
  return (
    exception instanceof Instance &&
    type === "SystemExit" &&
    ["", "0", "None"].includes(details.text as string)
  );
}

/** A top-level statement that began. */
interface Ran {
  node: Statement;
  /** What it evaluated or assigned. */
  value: Value;
  assigned: Map<string, Binding>;
}

/** One run of some code under one set of guesses. */
export class Attempt {
  readonly runtime: Runtime;
  readonly imports: Imports;
  readonly printer: Printer;
  readonly inputs: TensorRef[] = [];
  script: Script = { body: [], comments: [] };
  readonly ran: Ran[] = [];
  /** Top-level names, the one assigned last at the end. */
  private readonly recent = new Set<string>();
  /** Only those that the paste itself shows are followed by more. */
  readonly failures: { error: RunError; statement: number; shown: boolean }[] = [];
  /** Where in the paste its output shows an error. */
  private shownErrors: number[] | undefined;
  disposed = false;
  private readonly interpreter: Interpreter;
  private readonly position: Position = {
    statement: { from: 0, to: 0 },
    operation: { from: 0, to: 0 },
    pieces: new Map(),
  };

  constructor(
    readonly job: Job,
    readonly code: Mapped,
    readonly dialects: Dialects,
    private readonly paste: Paste,
  ) {
    const { position } = this;
    const recorder = new Recorder(job.engine, code, position, job.copyBytes);
    this.runtime = new Runtime(job.engine, recorder, position, job.options, (failure) =>
      this.describe(failure),
    );
    this.imports = new Imports(this.runtime, dialects, job.options.guesses ?? {}, job.libraries);
    this.printer = new Printer(this.runtime, code, position);
    this.interpreter = new Interpreter(this.host(), position);
    try {
      guarded(() => {
        this.run();
      });
    } catch (error) {
      const failure = asFailure(error);
      if (!isCleanExit(failure))
        this.failures.push({ error: this.describe(failure), statement: this.ran.length - 1, shown: false });
    }
  }

  /** What stopped the snippet, or else the first error that it went on from. */
  get error(): RunError | null {
    return (this.failures.find(({ shown }) => !shown) ?? this.failures[0])?.error ?? null;
  }

  private describe(failure: Failure): RunError {
    return describeFailure(this.job, failure, this.code.locate(failure.span ?? this.position.statement));
  }

  get variables(): ReadonlyMap<string, Value> {
    return this.interpreter.globals.names;
  }

  get lastAssigned(): string | null {
    return [...this.recent].findLast((name) => this.variables.get(name) instanceof TensorValue) ?? null;
  }

  private host(): Host {
    return {
      import: (request) => this.imports.import(request),
      resolve: (node, called) =>
        node.name === "print" ? this.printer.print : this.imports.resolve(node.name, called, node),
      message: ({ rule, details }) => this.job.engine.inspector.message({ rule, details }),
      openSweep: () => this.runtime.heap.openSweep(),
      evaluated: (value, inBlock) => {
        const { echo } = this.paste;
        if (value !== null && (echo === "blocks" || (echo === "top" && !inBlock))) this.printer.echo(value);
      },
      assigned: (name, value, scope) => {
        if (value instanceof TensorValue) value.label(name);
        if (scope.form !== "module") return;
        this.ran.at(-1)?.assigned.set(name, bindingOf(value));
        if (!(value instanceof TensorValue)) return;
        this.recent.delete(name);
        this.recent.add(name);
      },
    };
  }

  private run(): void {
    const { interpreter, runtime } = this;
    meter.startCount();
    meter.spend(this.code.text.length / 2);
    this.script = parse(this.code.text);
    const sweep = runtime.heap.openSweep();
    for (const [name, data] of Object.entries(this.job.options.inputs ?? {})) {
      const value = runtime.given(name, data, this.dialects.main);
      value.label(name);
      interpreter.globals.names.set(name, value);
      this.inputs.push(runtime.recorder.refer(value));
    }
    for (const [index, node] of this.script.body.entries()) {
      const record: Ran = { node, value: null, assigned: new Map() };
      this.ran.push(record);
      runtime.recorder.statement = index;
      try {
        record.value = interpreter.run(node);
      } catch (error) {
        if (!(error instanceof Failure && error.catchable && this.showsError(index))) throw error;
        this.failures.push({ error: this.describe(error), statement: index, shown: true });
        meter.levels = 0;
      }
      sweep(() => [interpreter.globals]);
    }
  }

  /** A session goes on after an error, so ours does where the paste shows that error. */
  private showsError(index: number): boolean {
    const [from, to = Infinity] = this.script.body
      .slice(index, index + 2)
      .map((node) => this.code.locate(node).from);
    this.shownErrors ??= this.paste.outputs
      .filter(({ text }) => ERROR_LINE.test(text))
      .map(({ span }) => span.from);
    return this.paste.echo !== "none" && this.shownErrors[countUpTo(this.shownErrors, from)] < to;
  }

  dispose(): void {
    this.disposed = true;
    this.runtime.heap.dispose();
    this.runtime.recorder.dispose();
  }
}
