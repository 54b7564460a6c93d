import { misuse } from "./errors.js";
import { isPyValue } from "./py.js";
import { handleOf, isDisposed, Tensor, type TensorOwner } from "./tensor.js";

const batch = 1024;

function partsOf(value: unknown): Iterable<unknown> {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return [];
  if (isPyValue(value)) return [value.value];
  return value instanceof Map || value instanceof Set ? value.values() : Object.values(value);
}

/** Every tensor inside a call or its result, in order of appearance. */
export function tensorsIn(value: unknown, found: Tensor[] = []): Tensor[] {
  if (value instanceof Tensor) found.push(value);
  else for (const part of partsOf(value)) tensorsIn(part, found);
  return found;
}

/** The objects that a value holds, however shared, circular or deep they are. */
function reachedFrom(root: unknown): Set<unknown> {
  const reached = new Set([root]);
  // A Set also visits what is added while it is walked.
  for (const value of reached)
    for (const part of partsOf(value)) if (typeof part === "object") reached.add(part);
  return reached;
}

/** Frees tensors that nobody disposed: at the end of their scope or, as a backstop, when they are collected. */
export class Lifetimes {
  readonly #collected: FinalizationRegistry<number>;
  /** Registering costs as much as a small op, so it waits for the end of the task. Most are disposed by then. */
  #young: Tensor[] = [];
  #waiting = false;
  readonly #registered = new Set<number>();
  readonly #scopes: { tensors: Tensor[]; sweepAt: number }[] = [];

  constructor(
    private readonly owner: TensorOwner,
    free: (handle: number) => void,
  ) {
    this.#collected = new FinalizationRegistry((handle) => {
      this.#registered.delete(handle);
      free(handle);
    });
  }

  track(tensor: Tensor): void {
    const scope = this.#scopes.at(-1);
    if (scope) {
      if (scope.tensors.push(tensor) < scope.sweepAt) return;
      scope.tensors = scope.tensors.filter((other) => !isDisposed(other));
      scope.sweepAt = 2 * scope.tensors.length + batch;
    } else if (this.#young.push(tensor) >= batch) {
      this.#registerSurvivors();
    } else if (!this.#waiting) {
      this.#waiting = true;
      queueMicrotask(() => {
        this.#waiting = false;
        this.#registerSurvivors();
      });
    }
  }

  forget(tensor: Tensor, handle: number): void {
    if (this.#young.at(-1) === tensor) this.#young.pop();
    else if (this.#registered.delete(handle)) this.#collected.unregister(tensor);
  }

  scope<Result>(body: () => Result): Result {
    const scope = { tensors: [] as Tensor[], sweepAt: batch };
    let kept: Set<unknown> | undefined;
    this.#scopes.push(scope);
    try {
      const result = body();
      if (result instanceof Promise) throw misuse("api/async-scope");
      kept = reachedFrom(result);
      return result;
    } finally {
      this.#scopes.pop();
      for (const tensor of scope.tensors) {
        if (kept?.has(tensor)) this.track(tensor);
        else tensor.dispose();
      }
    }
  }

  #registerSurvivors(): void {
    for (const tensor of this.#young) {
      if (isDisposed(tensor)) continue;
      const handle = handleOf(tensor, this.owner);
      this.#registered.add(handle);
      this.#collected.register(tensor, handle, tensor);
    }
    this.#young = [];
  }
}
