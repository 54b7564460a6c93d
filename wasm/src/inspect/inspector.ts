import type { Call } from "../call.js";
import { encodeCall, engineOf, type Engine } from "../engine.js";
import { tensorsIn } from "../lifetime.js";
import { instantiate, type LoadOptions } from "../load.js";
import { loadLanguage, message } from "../messages.js";
import type { Ops } from "../ops.js";
import { isPlainObject } from "../py.js";
import { explain } from "./explanation.js";
import type { FrameworkInfo, Inspector } from "./types.js";

export interface FullOptions extends LoadOptions {
  /** False leaves out the English catalogue: a message is its rule's id until `loadLanguage` or `addWords`. */
  words?: boolean;
}

let full: Promise<Ops> | undefined;

/** The engine with explanations, printing and porting. Every caller shares one instance; the first one's options hold. */
export function loadFull(options: FullOptions = {}): Promise<Ops> {
  full ??= Promise.all([
    import("../engine/full.js").then((module) => instantiate(module.default, options)),
    options.words !== false && loadLanguage("en"),
  ]).then(
    ([ops]) => ops,
    (error: unknown) => {
      full = undefined;
      throw error;
    },
  );
  return full;
}

function bind(engine: Engine, call: Call): ReturnType<Inspector["bind"]> {
  const encoded = encodeCall(call);
  const bound = engine.service<ReturnType<Inspector["bind"]>>("bind", encoded);
  const tensors = tensorsIn(encoded);
  const restore = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(restore);
    if (!isPlainObject(value)) return value;
    if ("tensor#" in value) return tensors[value["tensor#"] as number];
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, restore(item)]));
  };
  return { ...bound, values: restore(bound.values) as Record<string, unknown> };
}

/** What a picture or a tool needs to know about an engine and its calls. */
export function inspect(ops: Ops): Inspector {
  const engine = engineOf(ops);
  let frameworks: FrameworkInfo[] | undefined;
  return {
    frameworks: () =>
      (frameworks ??= engine.service<FrameworkInfo[]>("frameworks")).map((info) => ({ ...info })),
    signatures: (framework, name) => engine.service("signatures", framework, name),
    lookup: (framework, name) => engine.service("lookup", framework, name),
    invoke: (call) => engine.invoke(call),
    observe: (call, mostElements) => engine.observe(call, mostElements),
    checkLayer: (call) => void engine.service("checkLayer", encodeCall(call)),
    bind: (call) => bind(engine, call),
    explain: (call) => explain(engine, call),
    shapeOnly: (shape, dtype = "float32") => engine.service("shapeOnly", [...shape], dtype),
    hasValues: (tensor) => engine.service("hasValues", tensor),
    isUnspecified: (tensor) => engine.service("isUnspecified", tensor),
    sharesStorage: (a, b) => engine.service("sharesStorage", a, b),
    seed: (seed) => void engine.service("seed", seed),
    liveBytes: () => engine.service("liveBytes"),
    takePeakBytes: () => engine.service("takePeakBytes"),
    liveTensors: () => engine.service("liveTensors"),
    limits: () => engine.service("limits"),
    loadLanguage,
    message,
  };
}
