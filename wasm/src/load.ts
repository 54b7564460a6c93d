import { Engine } from "./engine.js";
import { loadCoreWords } from "./messages.js";
import type { CreateModule } from "./module.js";
import { createOps, type Ops } from "./ops.js";

export interface LoadOptions {
  /** Where the .wasm file is, if a bundler or a CDN has moved it away from the module. */
  wasmUrl?: string | URL;
  /**
   * How many threads share a large contraction; the default is 1. More need Node or a cross-origin-isolated page,
   * and a `wasmUrl` is then the full address of threaded.wasm, with threaded.js beside it.
   */
  threads?: number;
}

export async function instantiate(createModule: CreateModule, { wasmUrl }: LoadOptions): Promise<Ops> {
  return createOps(
    new Engine(await createModule(wasmUrl === undefined ? {} : { locateFile: () => String(wasmUrl) })),
  );
}

async function buildFor({ threads = 1, wasmUrl }: LoadOptions): Promise<CreateModule> {
  if (threads === 1) return (await import("./engine/core.js")).default;
  return (await import("./threads.js")).threadedModule(threads, wasmUrl);
}

/** Starts an engine with memory of its own. Load once, and keep the result. */
export async function load(options: LoadOptions = {}): Promise<Ops> {
  const [createModule] = await Promise.all([buildFor(options), loadCoreWords()]);
  return instantiate(createModule, options);
}
