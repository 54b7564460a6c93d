// How a snippet asks to be run: with or without gradients, on some device, compiled.
import { Wrapped } from "../language/classes.js";
import { contextManager } from "../language/module.js";
import { Builtin, native } from "../language/native.js";
import { PyObject, type Value, call, truth } from "../language/values.js";
import { noticeDevice } from "./devices.js";
import type { Runtime } from "./runtime.js";

/** Gives the function that switches back. */
function switchGradients(runtime: Runtime, wanted: boolean): () => void {
  const before = runtime.gradients;
  runtime.gradients = wanted;
  return () => (runtime.gradients = before);
}

/** `no_grad`, as a context manager and as a decorator. */
export class NoGradients extends PyObject {
  readonly typeName = "no_grad";
  private readonly manager = contextManager("no_grad", () => switchGradients(this.runtime, false));

  constructor(private readonly runtime: Runtime) {
    super();
  }

  override attribute(name: string): Value | undefined {
    return this.manager.find(name);
  }

  override call([body]: Value[]): Value {
    if (body === undefined) return new NoGradients(this.runtime);
    const wrapped = new Builtin(
      "no_grad",
      (args, keywords) => {
        const restore = switchGradients(this.runtime, false);
        try {
          return call(body, args, keywords);
        } finally {
          restore();
        }
      },
      [body],
    );
    return new Wrapped("method", wrapped);
  }
}

/** It takes effect at once, and a `with` statement undoes it. */
export const gradientSetter = (runtime: Runtime): Value =>
  native("set_grad_enabled(mode)", (mode: Value) => {
    const restore = switchGradients(runtime, truth(mode));
    return contextManager("set_grad_enabled", () => restore);
  });

export function deviceSetter(runtime: Runtime, name: string, result: Value): Value {
  return new Builtin(name, (args, keywords) => {
    for (const value of [...args, ...keywords.values()]) noticeDevice(runtime, value);
    if (keywords.get("mode") === 0n) runtime.notice("eager");
    return result;
  });
}

/** A compiler's decorator, with or without settings: the function runs as it is. */
export function uncompiled(runtime: Runtime, name: string): Value {
  const decorator: Value = new Builtin(name, ([body]) => {
    runtime.notice("eager");
    return body ?? decorator;
  });
  return decorator;
}
