import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { root } from "../../scripts/lib/process.js";

export const resultsFolder = join(root, "build/bench");
export const limitsFile = join(resultsFolder, "limits.wasm");
mkdirSync(resultsFolder, { recursive: true });

/** Prints a script's table, { row: { column: value } }, and keeps it for `--write`. */
export function publish(script, rows) {
  console.table(rows);
  writeFileSync(join(resultsFolder, `${script}.json`), JSON.stringify(rows));
}

/** A model's bytes, as a plain array that can cross into a page. */
export function encodeOnnx(model) {
  const { ModelProto } = createRequire(import.meta.url)("onnx-proto").onnx;
  return [...ModelProto.encode(ModelProto.fromObject(model)).finish()];
}
