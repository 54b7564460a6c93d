export { readTensor } from "./paste/printed.js";
export { type RunResult, type RunStep, type TensorSummary, type TensorVariable, run } from "./run.js";
export { execute, executeBare } from "./session.js";
export type * from "./types.js";
export { compare, type CompareOptions, type Comparison } from "./porting/compare.js";
export { port, type Port, type PortOptions } from "./porting/port.js";
export { sideBySide } from "./porting/side-by-side.js";
export type * from "./porting/types.js";
