import { unmodelled } from "../failure.js";
import { Builtin } from "./native.js";
import { PyObject, type Value } from "./values.js";

export class Module extends PyObject {
  readonly typeName = "module";
  readonly members: ReadonlyMap<string, Value>;

  constructor(
    readonly name: string,
    members: Iterable<readonly [string, Value]>,
    /** Makes the members that are not listed, such as the types that only annotations use. */
    private readonly otherwise?: (name: string) => Value | undefined,
  ) {
    super();
    this.members = new Map(members);
  }

  find(name: string): Value | undefined {
    return this.members.get(name) ?? this.otherwise?.(name);
  }

  override attribute(name: string): Value {
    return this.find(name) ?? unmodelled(`${this.name}.${name}`);
  }

  override repr(): string {
    return `<module '${this.name}'>`;
  }
}

/** What a `with` statement takes: it calls `enter`, and in the end what that returned. */
export function contextManager(name: string, enter: () => () => void): Module {
  let exit: () => void;
  return new Module(name, [
    ["__enter__", new Builtin(name, () => ((exit = enter()), null))],
    ["__exit__", new Builtin(name, () => (exit(), null))],
  ]);
}

/** A function whose result is only for a `with` statement, and changes nothing that is modelled. */
export const idleContext = (name: string): Builtin =>
  new Builtin(name, () => contextManager(name, () => () => undefined));
