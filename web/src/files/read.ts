import { fetched } from "../lazy.js";
import { type ArrayData, LIMITS } from "./array.js";
import { readImage } from "./image.js";
import { readNpy } from "./npy.js";
import { Refusal } from "./refusal.js";

export const isImage = (file: File) => /\.(png|jpe?g)$/i.test(file.name);

/** The table reader and its parser load on first use. */
export const readCells = async (text: string) => (await fetched(import("./table.js"))).readTable(text);

export async function readFile(file: File): Promise<ArrayData> {
  if (file.size > LIMITS.fileBytes) throw new Refusal("fileTooLarge", { limit: LIMITS.fileBytes / 2 ** 20 });
  if (isImage(file)) return readImage(file);
  if (/\.npy$/i.test(file.name)) return readNpy(new Uint8Array(await file.arrayBuffer()));
  if (/\.(csv|tsv|txt)$/i.test(file.name)) return readCells(await file.text());
  throw new Refusal("fileType");
}
