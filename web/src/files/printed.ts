// What people copy along with a printed tensor, and why one may not be readable.
import { Refusal } from "./refusal.js";

const START =
  /<?\b(?:tf\.|Device)?(?:tensor|array)(?:\(|: shape)|(?<!\w|In )\[(?=\s*(?:[-[\d.]|nan|inf|True|False))/i;
const ROW_OF_NUMBERS = /^[ \t"+-]*\d[\d \t".,;e+-]*\r?$/m;

/** The text from where a printed tensor starts, without a fence, a prompt or a label. Null for a table. */
export function printedPart(text: string) {
  // eslint-disable-next-line no-control-regex -- A terminal's colour codes begin with an escape.
  const bare = text.replace(/^```.*|\x1b\[[\d;]*m/gm, "");
  const from = bare.search(START);
  return from < 0 || ROW_OF_NUMBERS.test(bare.slice(0, from)) ? null : bare.slice(from);
}

/** For a part that is neither a tensor nor a table. */
export const printedRefusal = (part: string) =>
  new Refusal(/(?<!\d)\.\.\.|…/.test(part) ? "printedAbridged" : "printedBroken");
