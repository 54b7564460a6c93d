// What a snippet's imports give, and what a name stands for where the paste left its import out.
import { unmodelled } from "./failure.js";
import { Device } from "./frameworks/devices.js";
import { Gap } from "./frameworks/gap.js";
import type { Glue } from "./frameworks/glue.js";
import { Library } from "./frameworks/members.js";
import { COMMON_NAMES, FAMILIES, entry, familyOf, isDType, profileOf } from "./frameworks/profiles.js";
import type { Runtime } from "./frameworks/runtime.js";
import { Dict } from "./language/mappings.js";
import { Module } from "./language/module.js";
import { type Value, call } from "./language/values.js";
import type { Import } from "./syntax/ast.js";
import type { Span } from "./types.js";

export interface GuessedImport {
  path: string;
  /** Another framework would give the name another meaning. */
  ambiguous: boolean;
  alternatives: string[];
  code: string;
  value: Value;
  span: Span;
}

export interface Dialects {
  /** The framework that settles ambiguous names. */
  main: string;
  mindspore: string;
  /** If so, inputs may be guessed, and a stray import of something else is passed over. */
  aboutTensors: boolean;
}

/** What a snippet can import besides the frameworks' operations. */
export interface Libraries {
  glueOf(runtime: Runtime, framework: string): Glue;
  standard(runtime: Runtime, name: string): Module | undefined;
}

function importLine(name: string, path: string): string {
  const dot = path.lastIndexOf(".");
  if (dot < 0) return name === path ? `import ${path}` : `import ${path} as ${name}`;
  const member = path.slice(dot + 1);
  return `from ${path.slice(0, dot)} import ${member}${member === name ? "" : ` as ${name}`}`;
}

const aliasIn = (family: string, name: string) => {
  const path = entry(profileOf(family).names, name);
  return path && `${family}.${path}`;
};

export class Imports {
  readonly guessed = new Map<string, GuessedImport>();
  /** Modules from `import *`, the latest first. */
  private readonly starred: string[] = [];
  private readonly environment = new Dict();
  private readonly libraries = new Map<string, Library>();

  constructor(
    private readonly runtime: Runtime,
    private readonly dialects: Dialects,
    private readonly overrides: Readonly<Record<string, string>>,
    private readonly others?: Libraries,
  ) {}

  uses(family: string): boolean {
    return this.libraries.has(family);
  }

  private library(family: string): Library {
    const framework = family === "mindspore" ? this.dialects.mindspore : family;
    const library =
      this.libraries.get(family) ??
      new Library(this.runtime, framework, this.others?.glueOf(this.runtime, framework) ?? {});
    this.libraries.set(family, library);
    this.runtime.numpy1 ||= family === "mindspore";
    return library;
  }

  private standardModule(name: string): Module | undefined {
    const standard = this.others?.standard(this.runtime, name);
    if (!this.dialects.aboutTensors) return standard;
    // Scripts begin by choosing a device or a log level, or by having arrays printed whole.
    if (name === "os") return new Module(name, [["environ", this.environment]]);
    return name === "sys" ? new Module(name, [["maxsize", 2n ** 63n - 1n]]) : standard;
  }

  private load(path: string): Value {
    const [root = "", ...parts] = path.replace(/^keras\b/, "tensorflow.keras").split(".");
    if (FAMILIES.includes(root)) return this.library(root).import(parts);
    const module = this.standardModule(root);
    const found = parts.reduce<Value | undefined>(
      (value, name) => (value instanceof Module ? value.find(name) : undefined),
      module,
    );
    if (found !== undefined) return found;
    return this.dialects.aboutTensors ? new Gap(path) : unmodelled(`import ${path}`);
  }

  import({ name, module, member }: Import): (readonly [string, Value])[] {
    if (member !== "*") return [[name, this.load(member ? `${module}.${member}` : module)]];
    const loaded = this.load(module);
    if (loaded instanceof Module) return [...loaded.members];
    if (loaded instanceof Gap) unmodelled(`from ${module} import *`);
    this.starred.unshift(module);
    return [];
  }

  /** The first of these modules that has the name. */
  private search(modules: readonly string[], name: string): string | undefined {
    const home = modules.find((module) => {
      const [family = "", ...parts] = module.split(".");
      return FAMILIES.includes(family) && this.library(family).find(parts.join("."), name) !== undefined;
    });
    return home && `${home}.${name}`;
  }

  private guessPath(name: string, called: boolean): string | undefined {
    const family = familyOf(this.dialects.main);
    const alias = aliasIn(family, name);
    if (alias) return alias;
    if (name === "nan" || name === "inf") return `math.${name}`;
    if (isDType(name) || name === "array") return `numpy.${name}`;
    // A lower-case name that is not called is far more likely a missing input than a function.
    if (!called && !/^[A-Z][a-z]{2}/.test(name)) return undefined;
    return this.search(
      profileOf(family).homes.map((home) => (home ? `${family}.${home}` : family)),
      name,
    );
  }

  /** The objects that a fragment takes for granted. */
  private context(name: string): Pick<GuessedImport, "path" | "code" | "value"> | undefined {
    if (name === "self") {
      return {
        path: "types.SimpleNamespace",
        code: "import types; self = types.SimpleNamespace()",
        value: call(this.load("types.SimpleNamespace"), []),
      };
    }
    return name === "device"
      ? { path: "cpu", code: 'device = "cpu"', value: new Device(this.dialects.main) }
      : undefined;
  }

  resolve(name: string, called: boolean, span: Span): Value | undefined {
    const known = this.guessed.get(name);
    if (known) return known.value;
    const starred = this.search(this.starred, name);
    if (starred) return this.load(starred);
    const context = this.context(name);
    if (context) {
      this.guessed.set(name, { ...context, ambiguous: false, alternatives: [], span });
      this.runtime.heap.pinned.push(context.value);
      return context.value;
    }
    const settled = entry(this.overrides, `import:${name}`) ?? entry(COMMON_NAMES, name);
    const path = settled ?? this.guessPath(name, called);
    if (!path) return undefined;
    const alternatives = FAMILIES.flatMap((family) => aliasIn(family, name) ?? []);
    const ambiguous = !settled && path.startsWith(familyOf(this.dialects.main));
    const value = this.load(path);
    this.guessed.set(name, { path, ambiguous, alternatives, code: importLine(name, path), value, span });
    return value;
  }
}
