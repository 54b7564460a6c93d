import type { Tensor } from "../../tensor.js";
import type { Sweep } from "../language/host.js";
import { temporaries } from "../language/temporaries.js";
import { type PyObject, type Value, isObject } from "../language/values.js";
import { meter } from "../limits.js";

/** What a tensor costs beside its elements. */
const HANDLE_BYTES = 512;
/** A sweep waits for this much garbage, and for more the longer the last one took. */
const LEAST_PRESSURE = 256 * 1024;
const PRESSURE_A_VISIT = 256;

export type Owner = PyObject & { readonly tensor: Tensor; readonly bytes: number };

/** Owns a snippet's tensors, and frees those that it can no longer reach. */
export class Heap {
  /** Objects that no variable holds, and that the snippet can still name. */
  readonly pinned: Value[] = [];
  private readonly owners: Owner[] = [];
  /** About how many bytes were ever taken. */
  pressure = 0;
  private visits = 0;

  add(owner: Owner): void {
    this.owners.push(owner);
    this.pressure += HANDLE_BYTES + owner.bytes;
  }

  /** Older tensors are left alone, since the code that waits for this sweep to close may hold them. */
  openSweep(): Sweep {
    const first = this.owners.length;
    let { pressure } = this;
    return (roots) => {
      if (this.pressure - pressure < LEAST_PRESSURE + PRESSURE_A_VISIT * this.visits) return;
      const reached = this.reach(roots());
      for (const owner of this.owners.splice(first)) {
        if (reached.has(owner)) this.owners.push(owner);
        else owner.tensor.dispose();
      }
      pressure = this.pressure;
      meter.check();
    };
  }

  private reach(roots: Iterable<Value>): Set<PyObject> {
    const reached = new Set(
      [...roots, ...this.pinned, ...[...temporaries].map(({ value }) => value)].filter(isObject),
    );
    this.visits = 0;
    // A Set also visits what is added while it is walked.
    for (const object of reached) {
      for (const value of object.references?.() ?? []) {
        this.visits++;
        if (isObject(value)) reached.add(value);
      }
    }
    return reached;
  }

  dispose(): void {
    temporaries.clear();
    for (const owner of this.owners.splice(0)) owner.tensor.dispose();
  }
}
