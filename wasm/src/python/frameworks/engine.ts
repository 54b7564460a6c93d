import type { Call } from "../../call.js";
import type { DType } from "../../dtype.js";
import { encodeCall, engineOf } from "../../engine.js";
import { OpscopeError } from "../../errors.js";
import type { Ops } from "../../ops.js";
import { inspect, loadFull } from "../../inspect.js";
import type { Inspector } from "../../inspect/types.js";
import type { Tensor } from "../../tensor.js";
import { Failure } from "../failure.js";
import type { TensorData } from "../types.js";

/** What `set_printoptions` changes, under the engine's names. */
export type PrintOptions = Record<string, number | boolean>;

/** What `bool(x)`, `x.item()`, `float(x)` and `len(x)` ask of a tensor. */
export type Question = "truth" | "item" | "scalar" | "length";

/** The engine, with the services of wasm/services/python.cpp. */
export class Engine {
  readonly inspector: Inspector;

  private constructor(readonly ops: Ops) {
    this.inspector = inspect(ops);
  }

  static async load(): Promise<Engine> {
    return new Engine(await loadFull());
  }

  private service(name: string, ...args: unknown[]): unknown {
    return engineOf(this.ops).service(name, ...args);
  }

  print(framework: string, tensor: Tensor, options: PrintOptions): string {
    return this.service("print", framework, tensor, options) as string;
  }

  /** Throws what the framework raises where a tensor of this shape has no answer. */
  checkQuestion(framework: string, question: Question, tensor: Tensor): void {
    guarded(() => this.service("checkQuestion", framework, question, tensor));
  }

  /** What a call raises for another framework's tensor, if anything, and whether `x.numpy()` is a view. */
  conversions(framework: string): [foreignError: string, sharesWithNumpy: boolean] {
    return this.service("conversions", framework) as [string, boolean];
  }

  /** The min, max, eps and tiny of `finfo`, or the min and max of `iinfo`. */
  range(framework: string, dtype: DType, floating: boolean): Tensor {
    return guarded(() => this.service("range", framework, dtype, floating)) as Tensor;
  }

  /** The defaults of `torch.testing.assert_close`. */
  tolerances(dtype: DType): [relative: number, absolute: number] {
    return this.service("tolerances", dtype) as [number, number];
  }

  /** The settings that a layer prints, as a Python dict, or null where they are not known. */
  layerSettings(call: Call): unknown {
    return engineOf(this.ops).typedService("layerSettings", encodeCall(call));
  }

  /** Another handle on the same storage. */
  alias(tensor: Tensor): Tensor {
    return this.service("alias", tensor) as Tensor;
  }

  /** A copy with the same strides, and the bytes that it took. Past `mostBytes` it is shape-only. */
  snapshot(tensor: Tensor, mostBytes: number): [Tensor, number] {
    return this.service("snapshot", tensor, mostBytes) as [Tensor, number];
  }

  /** Where its storage begins, and how many elements past that the tensor does. */
  address(tensor: Tensor): [storage: number, offset: number] {
    return this.service("address", tensor) as [number, number];
  }

  overlap(a: Tensor, b: Tensor): boolean {
    return this.service("overlap", a, b) as boolean;
  }

  isWeak(tensor: Tensor): boolean {
    return this.service("isWeak", tensor) as boolean;
  }

  tensor({ shape, dtype, data }: TensorData): Tensor {
    if (!data) return this.inspector.shapeOnly(shape, dtype);
    return this.ops.tensor(
      (ArrayBuffer.isView(data) ? data : Array.from<number | bigint>(data)) as never,
      shape,
      dtype,
    );
  }
}

/** Gives an engine error as the failure that a snippet can catch. */
export function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof OpscopeError)) throw error;
    throw new Failure(error.kind, error.type, error.rule, error.details);
  }
}

export const sizeOf = (shape: readonly number[]): number => shape.reduce((size, length) => size * length, 1);

export const widthOf = (dtype: DType): number => Number(/\d+/.exec(dtype)?.[0] ?? 8) / 8;

export const bytesOf = ({ shape, dtype }: Tensor): number => sizeOf(shape) * widthOf(dtype);
