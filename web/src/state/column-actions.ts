// The entries of a column's menu that ask the engine.
import { writeNpy } from "../files/npy.js";
import type { Column } from "../scene.js";
import { download } from "../share/download.js";
import { t } from "../text/language.js";
import { loadExample, visit } from "./address.js";
import { ask } from "./engine.js";
import { notify } from "./notice.js";
import { current } from "./store.js";

export async function makeSource(index: number, { framework, choice }: Column) {
  const source = await ask((engine) => engine.program(index));
  const columns = current.value.columns.map((column, i) => (i === choice ? { framework } : column));
  const guesses: Record<string, string> = framework.includes("@") ? { version: framework } : {};
  if (source) visit({ source, step: null, columns, guesses, files: {} });
}

export async function shrink(index: number, column: Column) {
  const search = await ask((engine) => engine.shrink(index));
  if (search?.example) loadExample(search.example, column);
  else notify(search?.searched ?? t().cannotShrink);
}

export async function saveResult(index: number, { framework }: Column) {
  const array = await ask((engine) => engine.result(index));
  if (array) download(`${framework}.npy`, new Blob([writeNpy(array)]));
}
