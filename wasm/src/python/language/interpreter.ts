import { Failure, raise, unmodelled } from "../failure.js";
import { meter, within } from "../limits.js";
import type { Expression, FunctionCode, Statement, StatementOf } from "../syntax/ast.js";
import { getAttribute, setAttribute } from "./attributes.js";
import { BuiltinType, isInstance, typeOf } from "./builtin-types.js";
import { Class, type Instance } from "./classes.js";
import { Evaluator } from "./evaluator.js";
import { exceptionClass, exceptionOf, raised } from "./exceptions.js";
import { getItem, setItem, update } from "./operators.js";
import { Scope } from "./scope.js";
import { type Value, call, isObject, iterate, repr, truth, unsupported } from "./values.js";

/** How a statement ended, where it did not just fall through. */
type Jump = "break" | "continue" | { returned: Value } | undefined;

/** Making a JavaScript error costs as much as this many steps. */
const EXCEPTION_COST = 40;
const IMPORT_COST = 100;

export class Interpreter extends Evaluator {
  readonly globals = new Scope("module");
  private calls = 0;
  /** The exception that a bare `raise` raises again. */
  private handling: Failure | undefined;

  /** Runs one top-level statement, and gives the value that it evaluates or assigns. */
  run(statement: Statement): Value {
    this.held.splice(0, Infinity, this.globals);
    this.position.statement = this.position.operation = statement;
    if (statement.kind === "expression") return this.show(statement, this.globals, false);
    if (statement.kind === "assign") return this.assignAll(statement, this.globals);
    this.block([statement], this.globals);
    return null;
  }

  private show(node: StatementOf<"expression">, scope: Scope, inBlock: boolean): Value {
    const value = this.evaluate(node.value, scope);
    if (scope === this.globals) this.host.evaluated(value, inBlock);
    return value;
  }

  private assignAll(node: StatementOf<"assign">, scope: Scope): Value {
    const value = this.evaluate(node.value, scope);
    for (const target of node.targets) this.assign(target, value, scope);
    return value;
  }

  protected runFunction(code: FunctionCode, scope: Scope): Value {
    const { statement, operation } = this.position;
    meter.spend(4);
    try {
      within("calls", ++this.calls);
      const jump = this.holding(scope, () => this.block(code.body, scope));
      return typeof jump === "object" ? jump.returned : null;
    } finally {
      this.calls--;
      this.position.statement = statement;
      this.position.operation = operation;
    }
  }

  private holding(value: Value, work: () => Jump): Jump {
    const depth = this.held.push(value) - 1;
    try {
      return work();
    } finally {
      this.held.length = depth;
    }
  }

  private block(statements: readonly Statement[], scope: Scope): Jump {
    let jump: Jump;
    meter.enter();
    for (const statement of statements) {
      this.position.statement = this.position.operation = statement;
      try {
        meter.spend(1);
        jump = this.execute(statement, scope);
      } catch (error) {
        throw error instanceof Failure ? error.at(statement) : error;
      }
      if (jump) break;
    }
    meter.levels--;
    return jump;
  }

  private execute(node: Statement, scope: Scope): Jump {
    switch (node.kind) {
      case "expression":
        this.show(node, scope, true);
        return;
      case "assign":
        this.assignAll(node, scope);
        return;
      case "update":
        this.update(node, scope);
        return;
      case "if": {
        const taken = node.branches.find(
          ({ condition }) => !condition || truth(this.evaluate(condition, scope)),
        );
        return taken && this.block(taken.body, scope);
      }
      case "while":
        return this.loop(node, scope, () => truth(this.evaluate(node.condition, scope)));
      case "for":
        return this.forLoop(node, scope);
      case "return":
        return { returned: node.value && this.evaluate(node.value, scope) };
      case "break":
      case "continue":
        return node.kind;
      case "try":
        return this.attempt(node, scope);
      case "with":
        return this.manage(node, scope);
      default:
        this.declare(node, scope);
        return;
    }
  }

  /** The statements that hold no block to jump out of, and that loops seldom repeat. */
  private declare(node: Statement, scope: Scope): void {
    if (node.kind === "def" || node.kind === "class") {
      const decorators = node.decorators.map((decorator) => this.evaluate(decorator, scope));
      const plain = node.kind === "def" ? this.define(node.code, scope) : this.defineClass(node, scope);
      const value = decorators.reduceRight((inner, decorator) => call(decorator, [inner]), plain);
      this.bind(node.kind === "def" ? node.code.name : node.name, value, scope);
    } else if (node.kind === "import") {
      for (const request of node.imports) {
        meter.spend(IMPORT_COST);
        for (const [name, value] of this.host.import(request)) this.bind(name, value, scope);
      }
    } else if (node.kind === "raise") {
      if (node.value) throw raised(this.evaluate(node.value, scope));
      throw this.handling ?? raised(exceptionClass("RuntimeError"));
    } else if (node.kind === "assert") {
      if (truth(this.evaluate(node.condition, scope))) return;
      const message = node.message ? [this.evaluate(node.message, scope)] : [];
      throw raised(call(exceptionClass("AssertionError"), message));
    } else if (node.kind === "global" || node.kind === "nonlocal") {
      for (const name of node.names) scope.redirect(name, node.kind);
    } else if (node.kind === "delete") {
      for (const target of node.targets) this.remove(target, scope);
    }
  }

  private update({ target, operator, value, from, to }: StatementOf<"update">, scope: Scope): void {
    const site: Expression = { kind: "binary", operator, left: target, right: value, from, to };
    const changed = (old: Value) => update(operator, old, this.evaluate(value, scope), site);
    if (target.kind === "attribute") {
      const object = this.evaluate(target.object, scope);
      setAttribute(object, target.name, changed(getAttribute(object, target.name)));
    } else if (target.kind === "index") {
      const [object, key] = [this.evaluate(target.object, scope), this.evaluate(target.key, scope)];
      setItem(object, key, changed(getItem(object, key, target)), target);
    } else {
      this.assign(target, changed(this.evaluate(target, scope)), scope);
    }
  }

  private remove(target: Expression, scope: Scope): void {
    if (target.kind === "name") {
      const { name } = target;
      if (!scope.homeOf(name).names.delete(name)) raise("NameError", "python/unbound", { name });
    } else if (target.kind === "index") {
      const object = this.evaluate(target.object, scope);
      if (!isObject(object) || !object.deleteItem) unsupported(object, "del");
      object.deleteItem(this.evaluate(target.key, scope));
    } else if (target.kind === "tuple" || target.kind === "list") {
      for (const item of target.items) this.remove(item, scope);
    } else {
      unmodelled("del object.name");
    }
  }

  private loop(node: StatementOf<"while" | "for">, scope: Scope, advance: () => boolean): Jump {
    const sweep = this.host.openSweep();
    const roots = () => this.held;
    while (advance()) {
      const jump = this.block(node.body, scope);
      if (jump === "break") return;
      if (typeof jump === "object") return jump;
      sweep(roots);
      this.position.statement = this.position.operation = node;
    }
    return this.block(node.otherwise, scope);
  }

  private forLoop(node: StatementOf<"for">, scope: Scope): Jump {
    const source = this.evaluate(node.source, scope);
    const items = iterate(source)[Symbol.iterator]();
    const advance = () => {
      this.position.operation = node.source;
      const next = items.next();
      if (!next.done) this.assign(node.target, next.value, scope);
      return !next.done;
    };
    return this.holding(source, () => this.loop(node, scope, advance));
  }

  /** Runs `work`, and hands back a Python exception in place of throwing it. */
  private guarded(work: () => Jump): Jump | Failure {
    const { levels } = meter;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Failure && error.catchable)) throw error;
      meter.levels = levels;
      meter.spend(EXCEPTION_COST);
      return error;
    }
  }

  private exception(failure: Failure): Instance {
    return exceptionOf(failure, () => this.host.message(failure));
  }

  private handle(node: StatementOf<"try">, failure: Failure, scope: Scope): Jump {
    const exception = this.exception(failure);
    const handler = node.handlers.find(
      ({ type }) => !type || isInstance(exception, this.evaluate(type, scope)),
    );
    if (!handler) throw failure;
    const outer = this.handling;
    this.handling = failure;
    try {
      if (handler.name) this.bind(handler.name, exception, scope);
      return this.block(handler.body, scope);
    } finally {
      this.handling = outer;
      if (handler.name) scope.names.delete(handler.name);
    }
  }

  private attempt(node: StatementOf<"try">, scope: Scope): Jump {
    const outcome = this.guarded(() => {
      const first = this.guarded(() => this.block(node.body, scope));
      if (first instanceof Failure) return this.handle(node, first, scope);
      return first ?? this.block(node.otherwise, scope);
    });
    const jump = this.block(node.cleanup, scope);
    if (jump) return jump;
    if (outcome instanceof Failure) throw outcome;
    return outcome;
  }

  private manage(node: StatementOf<"with">, scope: Scope): Jump {
    const manager = this.evaluate(node.manager, scope);
    const exit = getAttribute(manager, "__exit__");
    const entered = call(getAttribute(manager, "__enter__"), []);
    if (node.name) this.bind(node.name, entered, scope);
    const outcome = this.guarded(() => this.holding(manager, () => this.block(node.body, scope)));
    if (!(outcome instanceof Failure)) {
      call(exit, [null, null, null]);
      return outcome;
    }
    const exception = this.exception(outcome);
    if (!truth(call(exit, [typeOf(exception), exception, null]))) throw outcome;
    return undefined;
  }

  private defineClass(node: StatementOf<"class">, outer: Scope): Class {
    const bases = node.bases.flatMap((expression) => {
      const base = this.evaluate(expression, outer);
      if (base instanceof BuiltinType && base.name === "object") return [];
      if (base instanceof Class && !(base instanceof BuiltinType)) return [base];
      return unmodelled(`class ${node.name}(${repr(base)})`);
    });
    const cell = new Scope("function", outer.enclosing);
    const body = new Scope("class", cell);
    const defined = new Class("__main__", node.name, bases, body.names, node.annotated);
    cell.names.set("__class__", defined);
    this.holding(body, () => this.block(node.body, body));
    return defined;
  }
}
