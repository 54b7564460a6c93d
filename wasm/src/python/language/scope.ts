import { raise } from "../failure.js";
import { PyObject, type Value } from "./values.js";

const NO_NAMES: ReadonlySet<string> = new Set();

export class Scope extends PyObject {
  readonly typeName = "scope";
  readonly names = new Map<string, Value>();
  /** Where `global` and `nonlocal` send a name. */
  private redirects: Map<string, Scope> | undefined;

  constructor(
    readonly form: "module" | "function" | "class" | "comprehension",
    readonly parent?: Scope,
    private readonly locals = NO_NAMES,
  ) {
    super();
  }

  /** The scope that a function defined here sees; a class body is not one. */
  get enclosing(): Scope {
    return this.form === "class" && this.parent ? this.parent.enclosing : this;
  }

  /** The scope that `:=` binds in. */
  get statementScope(): Scope {
    return this.form === "comprehension" && this.parent ? this.parent.statementScope : this;
  }

  get(name: string): Value | undefined {
    const value = this.names.get(name);
    if (value !== undefined) return value;
    const home = this.redirects?.get(name);
    if (!home && this.locals.has(name)) raise("UnboundLocalError", "python/unbound", { name });
    return (home ?? this.parent)?.get(name);
  }

  /** The scope that an assignment to `name` writes to. */
  homeOf(name: string): Scope {
    return this.redirects?.get(name)?.homeOf(name) ?? this;
  }

  redirect(name: string, kind: "global" | "nonlocal"): void {
    let home = this.parent;
    const binds = (scope: Scope) => kind === "nonlocal" && (scope.locals.has(name) || scope.names.has(name));
    while (home?.parent && !binds(home)) home = home.parent;
    if (home) (this.redirects ??= new Map()).set(name, home);
  }

  override references(): Iterable<Value> {
    return [...this.names.values(), this.parent ?? null];
  }
}
