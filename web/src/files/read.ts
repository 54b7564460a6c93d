import { fetched } from "../lazy.js";
import { ask } from "../state/engine.js";
import { type ArrayData, LIMITS } from "./array.js";
import { readImage } from "./image.js";
import { readNpy } from "./npy.js";
import { printedPart, printedRefusal } from "./printed.js";
import { Refusal } from "./refusal.js";

export const isImage = (file: File) => /\.(png|jpe?g)$/i.test(file.name);

export interface Reading {
  array: ArrayData;
  /** The source states a dtype, which then holds. */
  hasDtype: boolean;
}

/** A printed tensor, or the cells of a table. */
export async function readText(text: string): Promise<Reading> {
  const part = printedPart(text);
  const printed = part && (await ask((engine) => engine.readPrinted(part)));
  if (printed) return { array: printed, hasDtype: part.includes("dtype") };
  const { readTable } = await fetched(import("./table.js"));
  try {
    return { array: readTable(text), hasDtype: false };
  } catch (error) {
    throw part ? printedRefusal(part) : error;
  }
}

export async function readFile(file: File): Promise<Reading> {
  if (file.size > LIMITS.fileBytes) throw new Refusal("fileTooLarge", { limit: LIMITS.fileBytes / 2 ** 20 });
  if (isImage(file)) return { array: await readImage(file), hasDtype: false };
  if (/\.npy$/i.test(file.name))
    return { array: readNpy(new Uint8Array(await file.arrayBuffer())), hasDtype: true };
  if (/\.(csv|tsv|txt)$/i.test(file.name)) return readText(await file.text());
  throw new Refusal("fileType");
}
