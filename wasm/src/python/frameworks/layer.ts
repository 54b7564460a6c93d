import { unmodelled } from "../failure.js";
import { nativeClass } from "../language/classes.js";
import type { Dict } from "../language/mappings.js";
import { Builtin } from "../language/native.js";
import { type Keywords, PyObject, type Site, type Value, repr, str } from "../language/values.js";
import { INERT, basesOf, calledModules } from "./modules.js";
import { familyOf } from "./profiles.js";
import type { Invocation, Runtime } from "./runtime.js";

/** One of the engine's layers. Its constructor's arguments go with every call. */
export class Layer extends PyObject {
  readonly typeName: string;
  private readonly settings: Dict | null;

  constructor(
    private readonly runtime: Runtime,
    readonly framework: string,
    readonly path: string,
    private readonly init: Invocation & { keywords: Keywords },
  ) {
    super();
    this.typeName = path.replace(/.*\./, "");
    this.settings = runtime.buildLayer(framework, path, init) as Dict | null;
  }

  override type(): Value {
    return nativeClass(`${familyOf(this.framework)}.${this.path}`, basesOf(this.framework));
  }

  override call(args: Value[], keywords: Keywords, site: Site): Value {
    calledModules.add(this);
    return this.runtime.invoke(this.framework, this.path, { args, keywords, site }, this.init);
  }

  override attribute(name: string): Value {
    if (INERT.includes(name)) return new Builtin(name, () => this, [this]);
    if (name === "__class__") return this.type();
    if (["forward", "construct", "call"].includes(name)) return this;
    return this.settings?.get(name) ?? unmodelled(`${this.typeName}.${name}`);
  }

  override setAttribute(name: string): void {
    unmodelled(`${this.typeName}.${name} = …`);
  }

  override references(): Iterable<Value> {
    return [...this.init.args, ...this.init.keywords.values()];
  }

  override repr(): string {
    const { settings, init } = this;
    if (!settings) this.runtime.notice("layer-text");
    const keywords = [...(settings ?? init.keywords).entries()].map(
      ([name, value]) => `${str(name)}=${repr(value)}`,
    );
    return `${this.typeName}(${[...(settings ? [] : init.args.map(repr)), ...keywords].join(", ")})`;
  }
}
