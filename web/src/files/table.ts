// CSV, TSV and cells copied from a spreadsheet.
import Papa from "papaparse";
import { type ArrayData, LIMITS } from "./array.js";
import { Refusal } from "./refusal.js";

interface Row {
  line: number;
  cells: string[];
}

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const SPECIAL = /^[+-]?(nan|inf|infinity)$/i;
/** 1,234 is a thousand and more in some countries, and a little over one in others. */
const GROUPED = /^[+-]?[1-9]\d{0,2},\d{3}$/;

const isNumber = (cell: string) => DECIMAL.test(cell) || SPECIAL.test(cell);

function toNumber(cell: string) {
  if (!SPECIAL.test(cell)) return Number(cell.replace(",", "."));
  return /nan/i.test(cell) ? NaN : cell.startsWith("-") ? -Infinity : Infinity;
}

/** Titles hold any punctuation, so only lines of numbers say what the delimiter is. */
function delimiterOf(lines: string[]) {
  const numeric = lines.filter((line) => /\d/.test(line) && !/[a-df-z]{4}|\p{Lo}/iu.test(line));
  const sample = numeric.slice(-20).map((line) => line.trim());
  return ["\t", ";", "|", ","].find((mark) => sample.some((line) => line.includes(mark)));
}

function splitRows(text: string) {
  const lines = text
    .normalize("NFKC")
    .replaceAll("−", "-")
    .replace(/^```\w*/gm, "")
    .split(/\r\n?|\n/);
  const delimiter = delimiterOf(lines);
  const spaced = () => lines.map((line) => line.trim().replace(/\s+/g, "\t"));
  const { data, errors } = Papa.parse<string[]>((delimiter ? lines : spaced()).join("\n"), {
    delimiter: delimiter ?? "\t",
    newline: "\n",
  });
  if (errors[0]) throw new Refusal("tableQuote", { line: (errors[0].row ?? 0) + 1 });
  const rows = data.map((cells, i) => ({ line: i + 1, cells: cells.map((cell) => cell.trim()) }));
  for (const { cells } of rows) while (cells.at(-1) === "") cells.pop();
  return { delimiter, rows: rows.filter((row) => row.cells.length > 0) };
}

/** Drops titles, the header, empty margins, and the row labels under a header's empty corner. */
function bodyOf(rows: Row[]) {
  const isTitle = ({ cells }: Row) => /^#( |$)/.test(cells[0]) || !cells.some(isNumber);
  let first = rows.findIndex((row) => !isTitle(row));
  if (first < 0) throw new Refusal("tableEmpty");
  const numbered = ({ cells }: Row) => cells.every((cell, i) => cell === (i ? `${i - 1}` : ""));
  if (rows[first + 1]?.cells[0] && rows.slice(first, first + 1).every(numbered)) first++;

  const body = rows.slice(first);
  const margin = body.reduce((m, { cells }) => Math.min(m, cells.findIndex(Boolean)), Infinity);
  const header = rows[first - 1]?.cells ?? [];
  const labelled = header[margin] === "" && header.length === body[0]?.cells.length;
  const skipped = margin + Number(labelled);
  return body.map(({ line, cells }) => ({ line, cells: cells.slice(skipped) }));
}

function checkCells(body: Row[], width: number, delimiter: string | undefined) {
  const any = (test: (cell: string) => boolean) => body.some(({ cells }) => cells.some(test));
  const points = any((cell) => cell.includes("."));
  const commas = delimiter === ";" || any((cell) => cell.includes(",") && !GROUPED.test(cell));
  for (const { line, cells } of body) {
    for (const cell of cells) {
      const details = { line, value: cell.slice(0, 40) };
      if (cell === "") throw new Refusal("tableBlank", details);
      if (!isNumber(cell)) throw new Refusal("tableCell", details);
      if (cell.includes(",") && (points || !commas)) throw new Refusal("tableAmbiguous", details);
    }
    if (cells.length !== width)
      throw new Refusal("tableRagged", { line, found: cells.length, expected: width });
  }
}

/** Whole numbers that a double would round are kept as 64-bit integers. */
function valuesOf(cells: string[]): Omit<ArrayData, "shape"> {
  const data = Float64Array.from(cells, toNumber);
  if (!data.every(Number.isSafeInteger) && cells.every((cell) => /^[+-]?\d{1,20}$/.test(cell))) {
    const exact = cells.map(BigInt);
    if (exact.every((value) => BigInt.asIntN(64, value) === value))
      return { dtype: "int64", data: BigInt64Array.from(exact) };
    if (exact.every((value) => BigInt.asUintN(64, value) === value))
      return { dtype: "uint64", data: BigUint64Array.from(exact) };
  }
  return { dtype: "float64", data };
}

export function readTable(text: string): ArrayData {
  if (text.length > LIMITS.tableCharacters)
    throw new Refusal("fileTooLarge", { limit: LIMITS.tableCharacters / 2 ** 20 });
  if (text.includes("\0")) throw new Refusal("tableEncoding");
  const { delimiter, rows } = splitRows(text);
  const body = bodyOf(rows);
  const width = body[0]?.cells.length ?? 0;
  checkCells(body, width, delimiter);
  return { shape: [body.length, width], ...valuesOf(body.flatMap(({ cells }) => cells)) };
}
