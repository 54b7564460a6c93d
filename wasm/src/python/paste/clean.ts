import { profileOf } from "../frameworks/profiles.js";
import { STRING_OR_COMMENT } from "../syntax/tree.js";
import { withoutMargin } from "./indent.js";
import { inputLine, readShape } from "./inputs.js";
import { type Sorted, sortLines } from "./lines.js";
import { Mapped } from "./mapped.js";
import { type Printed, dtypeOf, listLiteral, readPrinted } from "./printed.js";

export interface Paste extends Omit<Sorted, "code"> {
  code: Mapped;
}

const LOOKALIKES = new Map(
  Object.entries({ "−": "-", "–": "-", "【": "[", "】": "]", "。": ".", "、": ",", "…": "..." }),
);
const UNTIDY = new RegExp(
  String.raw`${STRING_OR_COMMENT}|＃.*|[“”＂][^“”＂"\n]*[“”＂"]|[‘’＇][^‘’＇'\n]*[‘’＇']|[\uff01-\uff5e\p{Zs}\p{Cf}−–【】。、…](?<! )`,
  "gu",
);

/** Gives ASCII for what an editor or an input method put in its place. Strings and comments keep their text. */
function straighten(code: Mapped): Mapped {
  return code.replace(UNTIDY, ({ 0: text, index }) => {
    if (text === "。" && code.text[index + 1] === "\n" && !/\d/.test(code.text[index - 1] ?? "")) return "";
    if (/^["'#]/.test(text)) return text;
    if (text.startsWith("＃")) return `#${text.slice(1)}`;
    if (/^\p{Cf}/u.test(text)) return "";
    const quote = /^[“”＂]/.test(text) ? '"' : /^[‘’＇]/.test(text) ? "'" : "";
    return quote ? quote + text.slice(1, -1) + quote : (LOOKALIKES.get(text) ?? text.normalize("NFKC"));
  });
}

function constructorFor(printed: Printed, framework: string, whole: boolean): string {
  const cells = printed.cells.map((cell) => (/nan|inf/.test(cell) ? `float("${cell}")` : cell));
  const literal = listLiteral(printed.shape, cells);
  if (!printed.framework && !whole) return literal;
  // An array that is pasted beside another framework's code is meant as its input.
  const owner =
    printed.framework && !(whole && printed.framework === "numpy") ? printed.framework : framework;
  return profileOf(owner).spell.tensor(literal, dtypeOf(printed, framework));
}

/** Turns each printed tensor in the code into a call that makes it. */
function construct(code: Mapped, framework: string): Mapped {
  const { text } = code;
  const starts = new RegExp(
    String.raw`${STRING_OR_COMMENT}|(?<![\w.\])])(?:\[|<?(?:tf\.)?(?:Device)?(?:[tT]ensor|[aA]rray)[(:])`,
    "g",
  );
  const ownNames = new Set(
    text.match(
      /\b(?:tensor|array)\b(?<=\b(?:import|def) [\w ,]{0,200})|\b(?:tensor|array)(?= = (?!tensor|array))/g,
    ),
  );
  const parts: Mapped[] = [];
  let end = 0;
  for (let match; (match = starts.exec(text));) {
    const printed = ownNames.has(match[0].slice(0, -1)) ? null : readPrinted(text, match.index);
    if (!printed) continue;
    starts.lastIndex = printed.end;
    if (!printed.framework && !printed.commaFree) continue;
    const whole = /(^|\n) *[\w.]+ *= *$/.test(text.slice(Math.max(match.index - 80, 0), match.index));
    const call = constructorFor(printed, framework, whole);
    parts.push(
      code.slice(end, match.index),
      Mapped.written(call, code.locate({ from: match.index, to: printed.end })),
    );
    end = printed.end;
  }
  return parts.length === 0 ? code : Mapped.concat([...parts, code.slice(end)]);
}

/** The code that an error such as "stack expects each tensor to be equal size, but got…" came from. */
export function fromStackError(source: string, framework: string): Paste | undefined {
  for (const { 0: line, index } of source.matchAll(/^.+$/gm)) {
    if (!/stack expects|Shapes of all inputs|Cannot batch|batch shapes|same shape/i.test(line)) continue;
    const shapes = [...line.matchAll(/(?<!\w)[[(<](\d+(?:, ?\d+)*),?[\])>]/g)].map(([, sizes = ""]) =>
      sizes.split(",").map(Number),
    );
    const [first, second] = shapes;
    if (!first || !second) continue;
    const { spell } = profileOf(framework);
    const code = `a = ${spell.random(first)}\nb = ${spell.random(second)}\nbatch = ${spell.stack}([a, b])\n`;
    const span = { from: index, to: index + line.length };
    return {
      code: Mapped.written(code, span),
      outputs: [],
      shapes: [],
      echo: "none",
      notices: ["stack-error"],
    };
  }
  return undefined;
}

/** Finds the Python in what was pasted. `framework` is the one that makes printed values into tensors. */
export function clean(source: string, framework: string): Paste {
  const text = Mapped.of(`${source}\n`)
    .replace(/^\ufeff|\r(?=\n)/g, () => "")
    .replace(/\r/g, () => "\n")
    .replace(/^\s*`([^`\n]+)`\s*$/g, (_, old) => old.replace(/`/g, () => ""))
    .replace(/^(?:\p{Zs}|>>>|\.\.\.)+/gmu, ([lead]) => lead.normalize("NFKC"));
  const sorted = sortLines(withoutMargin(text));
  const plain = straighten(Mapped.concat(sorted.code));
  const [shape] = sorted.shapes;
  if (shape && plain.text.trim() === "") {
    const line = `${inputLine("x", readShape(shape.slice(shape.lastIndexOf("["))), framework)}\n`;
    return { ...sorted, code: Mapped.written(line, { from: 0, to: source.length }), notices: ["shape"] };
  }
  const code = construct(plain, framework);
  return { ...sorted, code, notices: code === plain ? sorted.notices : [...sorted.notices, "printed-value"] };
}
