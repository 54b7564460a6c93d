// Puts the user's own data into the snippet.
import { elementCount } from "../box.js";
import type { ArrayData } from "../files/array.js";
import { adapted, fitted } from "../files/fit.js";
import { isImage, readFile, type Reading, readText } from "../files/read.js";
import { caseOf } from "../gallery/trap.js";
import type { Input } from "../scene.js";
import { t } from "../text/language.js";
import { visit } from "./address.js";
import { comparison, edit } from "./analysis.js";
import type { Case } from "./case.js";
import { ask } from "./engine.js";
import { describe, notify } from "./notice.js";
import { literal, patterned, withAssignment, withInput } from "./python.js";
import { type Pattern, patternOf } from "./snippet.js";
import { change, preferred } from "./store.js";

/** Up to this many values are written into the text, where they can be seen and shared. */
export const MOST_LITERAL_VALUES = 256;

export function editInput(name: string, make: (input: Input, now: Case) => Partial<Case>) {
  edit(`input ${name}`, ({ inputs }, now) => {
    const input = inputs.find((candidate) => candidate.name === name);
    return input ? make(input, now) : null;
  });
}

export function refill(name: string, wanted: { pattern?: Pattern; shape?: number[] }) {
  editInput(name, (input, { source }) => {
    const fallback = input.dtype.includes("float") ? "signed" : "random";
    const { pattern = patternOf(source, input) ?? fallback, shape = input.shape } = wanted;
    return { source: withInput(source, input, (np) => patterned(np, pattern, shape, input.dtype)) };
  });
}

export function reshape(name: string, text: string) {
  const typed = text.normalize("NFKC");
  if (/^[\d\s×xX*,()[\]]+$/.test(typed)) refill(name, { shape: (typed.match(/\d+/g) ?? []).map(Number) });
  else notify(t().notAShape(text), true);
}

/** A Python name for a file. Only plain letters of the file's own name reach the code. */
function nameFor(title: string, taken: object) {
  const stem = title
    .replace(/\.\w+$/, "")
    .replace(/[^A-Za-z0-9]+/g, "_")
    .replace(/^[\d_]+|_+$/g, "");
  let name = `${stem.slice(0, 24) || "my"}_data`;
  while (name in taken) name += "_";
  return name;
}

const filesUsedBy = (code: string, files: Case["files"]) =>
  Object.fromEntries(Object.entries(files).filter(([name]) => code.includes(name)));

function useArray(name: string, { array: given, hasDtype }: Reading, title: string) {
  editInput(name, (input, { source, files, columns }) => {
    const array = {
      ...(hasDtype ? given : adapted(given, input.dtype)),
      shape: fitted(given.shape, input.shape.length),
    };
    const count = elementCount(array.shape);
    const variable = nameFor(title, files);
    const next =
      count > 0 && count <= MOST_LITERAL_VALUES
        ? withInput(source, input, (np) => literal(np, array, array.dtype))
        : withAssignment(source, input, variable);
    const code = next + columns.map((column) => column.code).join();
    return { source: next, files: filesUsedBy(code, { ...files, [variable]: array }) };
  });
}

function collateImages(titles: string[], images: ArrayData[]) {
  const files: Case["files"] = {};
  images.forEach((image, i) => (files[nameFor(titles[i], files)] = image));
  const names = Object.keys(files);
  const samples = names.map((name, i) => `image${i} = ${name}\n`).join("");
  const list = names.map((_, i) => `image${i}`).join(", ");
  const source = `import torch\n\n${samples}batch = torch.utils.data.default_collate([${list}])`;
  visit({ ...caseOf({ source, columns: preferred }), files });
}

const firstInput = () => comparison.value?.inputs[0]?.name;

/** Several images become the samples of a batch. Other files fill the inputs in order, from `name` on. */
export async function useFiles(files: File[], name = firstInput()) {
  const readings: Reading[] = [];
  for (const file of files) {
    try {
      readings.push(await readFile(file));
    } catch (error) {
      return notify(`${file.name}: ${describe(error)}`, true);
    }
  }
  const titles = files.map((file) => file.name);
  if (files.length > 1 && files.every(isImage))
    return collateImages(
      titles,
      readings.map(({ array }) => array),
    );
  const names = (comparison.value?.inputs ?? []).map((input) => input.name);
  const targets = name ? names.slice(names.indexOf(name)) : [];
  if (targets.length < files.length) return notify(t().tooFewInputs(files.length, targets.length), true);
  readings.forEach((reading, i) => useArray(targets[i], reading, titles[i]));
}

export const useText = async (text: string, name: string) => useArray(name, await readText(text), "pasted");

const LOOKS_LIKE_CODE =
  /\bimport |\wError\b|^[ \t]*[\w.]+ *=|\)\(|\.\w*(pool|scatter|gather|squeeze|einsum)|[a-z]\w*\.\w+\(/im;
const MOST_SNIFFED = 4000;

/** Text pasted outside any field is values for the first input, or a new snippet. */
export async function usePaste(text: string) {
  const input = firstInput();
  const isCode =
    LOOKS_LIKE_CODE.test(text.slice(0, MOST_SNIFFED)) && !(await ask((engine) => engine.readPrinted(text)));
  if (isCode || !input) change({ source: text, step: null, guesses: {} });
  else await useText(text, input);
}
