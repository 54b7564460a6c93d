import { STRING_OR_COMMENT } from "../syntax/tree.js";
import type { Mapped } from "./mapped.js";

const indentOf = (line: Mapped) => line.text.search(/[^ \t]|$/);

/** Follows code line by line, to tell whether the next line continues a statement. */
export class Continuation {
  private depth = 0;
  private quote = "";
  private escaped = false;

  get open(): boolean {
    return this.depth > 0 || this.quote !== "" || this.escaped;
  }

  read(line: string): void {
    const pattern = new RegExp(`${STRING_OR_COMMENT}|[()[\\]{}（）［］【】]`, "g");
    const tokens = (this.quote + line).match(pattern) ?? [];
    for (const token of tokens) {
      if ("([{（［【".includes(token)) this.depth++;
      else if (")]}）］】".includes(token)) this.depth = Math.max(this.depth - 1, 0);
    }
    const last = tokens.at(-1) ?? "";
    const quote = /^(?:"""|''')/.exec(last)?.[0] ?? "";
    this.quote = last.length >= 6 && last.endsWith(quote) ? "" : quote;
    this.escaped = line.endsWith("\\\n");
  }
}

/** Takes off the indent that the lines of code share. */
export function dedent(lines: readonly Mapped[], isProse: (text: string) => boolean): Mapped[] {
  const code = lines.filter((line) => !/^\s*(#|$)/.test(line.text) && !isProse(line.text));
  const least = (some: Mapped[]) => some.reduce((most, line) => Math.min(most, indentOf(line)), Infinity);
  const [first, ...rest] = code;
  const state = new Continuation();
  state.read(first?.text ?? "");
  // A selection often begins at the first character of code, and so loses that line's indent.
  const clipped =
    first && !state.open && !/[:：]\s*(#.*)?\s*$/.test(first.text) && least(rest) > indentOf(first);
  const indent = least(clipped ? rest : code);
  return lines.map((line) => line.slice(Math.min(indent, indentOf(line))));
}

/** Takes off what a web page puts beside or below every line of code: its number, or the mark of a quotation. */
export function withoutMargin(paste: Mapped): Mapped {
  const lines = paste.text.split("\n").filter((line) => line.trim());
  const numbers = lines.map((line) => Number(/^ *(\d+)[.:]?(?:\s|$)/.exec(line)?.[1]));
  const counted = (some: number[]) => some.length > 1 && some.every((number, at) => number === some[0] + at);
  if (lines.every((line) => /^>(?!>)/.test(line))) return paste.replace(/^> ?/gm, () => "");
  if (counted(numbers) && /[a-z]\(/i.test(paste.text))
    return paste.replace(/^ *\d+[.:]?[^\S\n]?/gm, () => "");
  // Some pages put the numbers after the code, one for each of its lines.
  const count = Number(lines.at(-1));
  const gutter = lines.length > count && lines.length <= 2 * count && count > 2 ? lines.slice(-count) : [];
  const end = paste.text.lastIndexOf("\n1\n") + 1;
  return end > 0 && counted(gutter.map(Number)) ? paste.slice(0, end) : paste;
}
