/** What wasm/bindings.cpp exports. A negative status other than an argument's number is a failure. */
export interface EngineModule {
  /** Replaced when memory grows. Only this thread allocates, so with threads too it is never stale. */
  HEAPU8: Uint8Array;
  call(words: number, tensors: number, observe: boolean, mostElements: number): number;
  service(words: number, tensors: number): number;
  reserve(words: number): number;
  create(dtype: number, rank: number): number;
  address(handle: number): number;
  layout(handle: number): number;
  read(handle: number): number;
  finishReading(): void;
  release(handle: number): void;
}

export type CreateModule = (options?: { locateFile?: (name: string) => string }) => Promise<EngineModule>;
