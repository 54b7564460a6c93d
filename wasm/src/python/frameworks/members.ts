// Resolves dotted paths below a framework's root: its modules, functions, layers, dtypes and glue.
import { unmodelled, unmodelledArgument } from "../failure.js";
import { type Keywords, type Site, type Value, expected, truth } from "../language/values.js";
import { meter } from "../limits.js";
import { noticeDevice } from "./devices.js";
import { dtypeMember } from "./dtypes.js";
import { Named } from "./encoding.js";
import { Gap } from "./gap.js";
import type { Glue } from "./glue.js";
import { Layer } from "./layer.js";
import { entry, familyOf, profileOf } from "./profiles.js";
import type { Runtime } from "./runtime.js";
import { TensorValue } from "./tensor.js";

/** The members that are passed as arguments, and what the engine calls them. */
const WORDS: Record<string, string> = {
  "jax.numpy.maximum": "max",
  "jax.numpy.minimum": "min",
  "jax.numpy.add": "add",
  "torch.FloatTensor": "float32",
  "torch.DoubleTensor": "float64",
  "torch.LongTensor": "int64",
  "torch.IntTensor": "int32",
};

/** Takes out the keywords about devices, generators and gradients. */
function withoutPlacement(
  runtime: Runtime,
  framework: string,
  given: Keywords,
): { keywords: Keywords; leaf: boolean } {
  const keywords = new Map(given);
  const take = (name: string) => (keywords.delete(name) ? given.get(name) : undefined);
  if (framework === "torch") {
    // The engine takes every dtype as a word, and so cannot tell.
    if (typeof given.get("dtype") === "string") expected("torch.dtype", "");
    take("generator");
    noticeDevice(runtime, take("device") ?? null);
    return { keywords, leaf: truth(take("requires_grad") ?? false) };
  }
  if (framework === "paddle") noticeDevice(runtime, take("place") ?? null);
  return { keywords, leaf: framework === "paddle" && !truth(take("stop_gradient") ?? true) };
}

/** A module, function or layer class. One path may be several of these, as `np.add` and `np.add.at` show. */
class Member extends Named {
  readonly typeName = "module";

  constructor(
    private readonly library: Library,
    private readonly path: string,
    /** How the snippet wrote it, for a namespace that only borrows the members of `path`. */
    private readonly alias?: string,
  ) {
    super();
  }

  get word(): string {
    return entry(WORDS, this.fullName) ?? unmodelledArgument(this.fullName);
  }

  private get fullName(): string {
    return [familyOf(this.library.framework), this.path].filter(Boolean).join(".");
  }

  override attribute(name: string): Value {
    const { library, path } = this;
    if (name === "__name__") return path.replace(/.*\./, "") || this.fullName;
    const found = library.find(path, name);
    if (found !== undefined) return found;
    if (this.alias) unmodelled(`${this.alias}.${name}`);
    return library.runtime.refuse(library.framework, path ? `${path}.${name}` : name);
  }

  /** For an import: what is not modelled waits until it is used. */
  member(name: string): Value {
    const { runtime, framework } = this.library;
    const path = this.path ? `${this.path}.${name}` : name;
    const lacking =
      this.library.find(this.path, name) === undefined &&
      (this.alias || runtime.lookup(framework, path) !== "absent");
    return lacking ? new Gap(`${this.alias ?? this.fullName}.${name}`) : this.attribute(name);
  }

  override call(args: Value[], given: Keywords, site: Site): Value {
    const { runtime, framework } = this.library;
    if (runtime.lookup(framework, this.path) === "layer")
      return new Layer(runtime, framework, this.path, { args, keywords: given, site });
    const { keywords, leaf } = withoutPlacement(runtime, framework, given);
    const result = runtime.invoke(framework, this.path, { args, keywords, site });
    if (leaf && result instanceof TensorValue) result.gradient = "leaf";
    if (this.fullName === "mindspore.from_numpy" && result instanceof TensorValue) result.crossed = true;
    return result;
  }

  override includes(value: Value): boolean {
    const { framework, runtime } = this.library;
    if (this.library.isTensorClass(this.path))
      return value instanceof TensorValue && value.framework === framework && !value.isArrayScalar();
    if (runtime.lookup(framework, this.path) !== "layer") unmodelled(`isinstance(…, ${this.fullName})`);
    return value instanceof Layer && value.framework === framework && value.path === this.path;
  }

  override repr(): string {
    if (this.library.isTensorClass(this.path))
      return `<class '${profileOf(this.library.framework).tensorType}'>`;
    return `<${this.library.runtime.lookup(this.library.framework, this.path) === "function" ? "function" : "module"} ${this.fullName}>`;
  }
}

/** One framework, as one snippet sees it. */
export class Library {
  private readonly members = new Map<string, Member>();
  /** Paths that only lead to others. */
  private readonly known: string[];

  constructor(
    readonly runtime: Runtime,
    readonly framework: string,
    private readonly glue: Glue,
  ) {
    const { moved, tensorClasses, tensorType, dtypeHomes } = profileOf(framework);
    const [tensorClass = "?"] = tensorClasses;
    if (tensorType.endsWith(`.${tensorClass}`)) runtime.members.set(tensorType, this.at(tensorClass));
    this.known = [...Object.keys(this.glue), ...Object.keys(moved), ...tensorClasses, ...dtypeHomes].map(
      (path) => `${path}.`,
    );
  }

  private at(path: string): Member {
    const member = this.members.get(path) ?? new Member(this, path);
    this.members.set(path, member);
    return member;
  }

  isTensorClass(path: string): boolean {
    return profileOf(this.framework).tensorClasses.includes(path);
  }

  /** What `home.name` is, if it is modelled. */
  find(home: string, name: string): Value | undefined {
    const { runtime, framework } = this;
    meter.spend(4);
    const written = home ? `${home}.${name}` : name;
    const path = entry(profileOf(framework).moved, written) ?? written;
    const glue = entry(this.glue, path);
    if (glue !== undefined) return glue;
    const dtype = dtypeMember(runtime, framework, home, name);
    if (dtype !== undefined) return dtype;
    if (path !== written && runtime.lookup(framework, path) === "namespace" && !this.isTensorClass(path))
      return new Member(this, path, `${familyOf(framework)}.${written}`);
    const leads = this.known.some((other) => other.startsWith(`${path}.`));
    return leads || !["absent", "unmodelled"].includes(runtime.lookup(framework, path))
      ? this.at(path)
      : undefined;
  }

  /** What an import of these parts below the root gives. */
  import(parts: readonly string[]): Value {
    return parts.reduce<Value>((value, name) => {
      if (value instanceof Member) return value.member(name);
      return new Gap([familyOf(this.framework), ...parts].join("."));
    }, this.at(""));
  }
}
