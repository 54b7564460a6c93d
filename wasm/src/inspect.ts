export type { Arguments, Call } from "./call.js";
export { type FullOptions, inspect, loadFull } from "./inspect/inspector.js";
export type * from "./inspect/program.js";
export type * from "./inspect/types.js";
export { addWords, loadLanguage, message, type Language } from "./messages.js";
