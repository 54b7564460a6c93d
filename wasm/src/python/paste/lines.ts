// Sorts the lines of a paste into code, the output that came with it, and the rest.
import { ERROR_LINE } from "./error-line.js";
import type { Span } from "../types.js";
import { Continuation, dedent } from "./indent.js";
import { Mapped } from "./mapped.js";
import { readPrinted } from "./printed.js";
import { onlyValues } from "./values.js";

export interface Sorted {
  code: Mapped[];
  /** Runs of lines that claim to be output. */
  outputs: { text: string; span: Span }[];
  /** Lines that only state a shape, such as `input: torch.Size([1, 2, 10])`. */
  shapes: string[];
  /** Which bare expressions print their value: a notebook shows top-level ones, and `>>>` also those in blocks. */
  echo: "none" | "top" | "blocks";
  notices: ("prose" | "printed-value" | "shape" | "stack-error")[];
}

const PROMPT = /^[ \t]*(?:>>>|In ?\[[\d *]*\]:|\(Pdb\)|ipdb>)(?: |(?=\S)|$)/m;
const CONTINUATION = /^[ \t]*\.{3,}:?(?: |$)/m;
const SHELL =
  /^(?:\([\w.-]+\) )?(?:\[?[\w.-]+@[\w.-]+[: ][^$#%\n]*[$#%]|[$❯➜]|(?:PS )?[A-Z]:\\[^>\n]*>)(?: |$|(?<=>))(.*)/m;
const MAGIC = /^(?:[!%]+[a-z]|pip3? install )/;
const OUTPUT_LABEL = /^(?:(?:out(?:put)?s?|results?|输出|结果)(?:结果)?(?:\[\d+\])? ?[:：]\s*$)/i;
/** A notebook's begins with a rule. Up to its last line it quotes code, which is not to be run. */
const TRACEBACK = /^(?:Traceback \(most|-{20,}\s*$)/;
const VALUE_LABEL = /^[\p{L}_][\p{L}\w .]{0,30}?[:： ] ?(?=[-\d[(<]|[\w.]+\(|True|False)/u;
const CODE_LINE =
  /^(?:(?:import|from|def|class|for|while|if|elif|with|try|assert|del|raise|except|print)\b|[#@]|[^\s=(][^=(]*=(?!=)|[\w.[\]]+\()/;
const SHAPE_LINE =
  /^(?:[\p{L}\w .()]{0,30}[:： ] ?|\w+\.shape ?= ?)?(?:torch|paddle)\.Size\(\[[\d, ]*\]\)\s*$/u;
const LAYER_LINE = /^\s*(?:\((\w+)\): (\w+)[(<](.*)[)>]|()(\w+)<(.*)>)\s*$/d;
const MODEL_BRACKET = /^\s*(?:(?:\(\w+\): )?\w+[(<]|[)>])\s*$/;

/** Two words side by side, neither a keyword, or Chinese with no bracket or "=" in it. */
const PROSE =
  /^(?!(?:import|from|def|class|for|while|if|elif|else|with|try|except|assert|del|raise|print|return|yield|not|lambda|global|nonlocal|async|await|match|type)\b)(?:[A-Za-z']+ (?!(?:in|is|if|and|or|not)\b)[A-Za-z]|\p{Script=Han}[^=(（[]*$|——|python\s*$)/u;

/** Nothing but printed values, perhaps after a few words. */
const isValues = (text: string) => /^\S/.test(text) && onlyValues(text.replace(VALUE_LABEL, ""));
const isCode = (text: string) => CODE_LINE.test(text) && !onlyValues(text) && !ERROR_LINE.test(text);

const LONGEST_TRACEBACK = 20_000;

const isBlank = (line: Mapped) => line.text.trim() === "";

/** The other fenced blocks of a bug report: shell commands, and the list of versions. */
function isOther(lines: readonly Mapped[], language: string, aboutTensors: boolean): boolean {
  const first = lines.find((line) => !isBlank(line))?.text ?? "";
  if (/^(Collecting environment|[\w ]+ version:)/i.test(first)) return !aboutTensors;
  return (
    /^(ba|z)?sh$|^shell$/.test(language) &&
    !aboutTensors &&
    /^(pip3?|conda|python3?|git|cd|export) /.test(first)
  );
}

class Sorter {
  readonly sorted: Sorted = { code: [], outputs: [], shapes: [], echo: "none", notices: [] };
  private inOutput = false;
  private printed = false;
  private values = 0;
  private state = new Continuation();

  private code(line: Mapped): void {
    this.sorted.code.push(line);
    this.state.read(line.text);
    this.printed ||= /\bprint ?[(（]/.test(line.text);
    this.inOutput = false;
  }

  output(line: Mapped): void {
    const last = this.inOutput ? this.sorted.outputs.at(-1) : undefined;
    if (isBlank(line) && !last) return;
    const span = line.locate({ from: 0, to: line.text.trimEnd().length });
    if (!last) this.sorted.outputs.push({ text: line.text, span });
    else last.text += line.text;
    if (last && !isBlank(line)) last.span.to = span.to;
    this.inOutput = true;
  }

  transcript(lines: readonly Mapped[]): void {
    let place: "outside" | "code" | "output" = "outside";
    this.sorted.echo = lines.some((line) => /^\s*>>>/.test(line.text)) ? "blocks" : "top";
    for (const line of lines) {
      const prompt = PROMPT.exec(line.text) ?? (place === "code" ? CONTINUATION.exec(line.text) : null);
      if (prompt) {
        const code = line.slice(prompt[0].length);
        const dropped = /^\s*(exit|quit)(\(\))?\s*$/.test(code.text) || MAGIC.test(code.text);
        if (!dropped) this.code(PROMPT.test(line.text) ? this.unindented(code) : code);
        place = dropped ? "outside" : "code";
      } else if (place === "code" && this.state.open) {
        this.code(line);
      } else if (SHELL.test(line.text)) {
        place = "outside";
      } else if (place !== "outside") {
        this.output(line.slice(/^\s*Out ?\[\d+\]: ?/.exec(line.text)?.[0].length ?? 0));
        place = "output";
      }
    }
  }

  /** Some documentation puts `>>>` before every line of a block, so only one stray space goes. */
  private unindented(line: Mapped): Mapped {
    return !this.state.open && /^ \S/.test(line.text) ? line.slice(1) : line;
  }

  /** `(pool): MaxPool2d(kernel_size=3)` as an assignment. */
  private layer(line: Mapped, match: RegExpExecArray): void {
    const [name = "", type = ""] = match[2] ? match.slice(1) : match.slice(4);
    const [from = 0, to = 0] = match.indices?.[match[2] ? 3 : 6] ?? [];
    const target = /^\d*$/.test(name) ? `layer${name}` : name;
    // MindSpore prints its modes without quotes.
    const args = line.slice(from, to).replace(/(?<==)[A-Z]{3,}\b/g, ([word]) => `"${word.toLowerCase()}"`);
    const head = line
      .slice(from - type.length - 1, to + 1)
      .replace(/^\w+<|>$/g, ([text]) => text.replace("<", "(").replace(">", ")"));
    const parts = [
      line.slice(0, from).as(`${target} = `),
      head.slice(0, type.length + 1),
      args,
      head.slice(head.text.length - 1),
    ];
    this.code(Mapped.concat([...parts, line.slice(line.text.length - 1)]));
  }

  /** A tensor that stands alone, with no code before it that could have printed it, is an input. */
  private input(line: Mapped, rest: string): boolean {
    const label = /^(?:([A-Za-z_]\w*) ?[:：]\s*)?/.exec(rest);
    const from = label?.[0].length ?? 0;
    const value = readPrinted(rest, from);
    if (!value || from >= line.text.length || !/^ *(\n|$)/.test(rest.slice(value.end, value.end + 80)))
      return false;
    if (!value.framework && !value.commaFree && !label?.[1]) return false;
    const name = label?.[1] ?? (this.values++ === 0 ? "x" : `x${String(this.values)}`);
    this.code(Mapped.concat([Mapped.written(`${name} = `, line.locate()), line.slice(from)]));
    return true;
  }

  private isProse(text: string): boolean {
    return (
      PROSE.test(text) &&
      !this.inOutput &&
      !OUTPUT_LABEL.test(text) &&
      !isValues(text) &&
      ![SHAPE_LINE, MAGIC].some((other) => other.test(text))
    );
  }

  script(lines: readonly Mapped[], prose: boolean): void {
    const layers = lines.map((line) => LAYER_LINE.exec(line.text));
    const model = layers.some(Boolean);
    const pools = layers.some((layer) => layer?.[0].includes("Pool"));
    const whole = lines.map((line) => line.text).join("");
    let offset = 0;
    let ran = false;
    let inTraceback = false;
    for (const [at, line] of lines.entries()) {
      const { text } = line;
      const rest = whole.slice(offset);
      offset += text.length;
      const shell = SHELL.exec(text);
      const layer = layers[at];
      if (this.state.open) this.code(line);
      else if (inTraceback || TRACEBACK.test(text)) {
        this.output(line);
        inTraceback = ERROR_LINE.exec(text)?.index !== 0 && ERROR_LINE.test(rest.slice(0, LONGEST_TRACEBACK));
      } else if (shell) ran = /\bpython[\d.]* +\S/.test(shell[1] ?? "");
      else if (prose && this.isProse(text)) this.sorted.notices = ["prose"];
      else if (ran || (this.inOutput && !isCode(text))) this.output(line);
      else if (OUTPUT_LABEL.test(text) || (ERROR_LINE.exec(text)?.index === 0 && !/^\s/.test(text)))
        this.output(line);
      else if (layer || (model && MODEL_BRACKET.test(text))) {
        if (this.printed) this.output(line);
        else if (layer && (!pools || text.includes("Pool"))) this.layer(line, layer);
      } else if (this.printed && isValues(text) && !isCode(text)) this.output(line);
      else if (SHAPE_LINE.test(text)) this.sorted.shapes.push(text);
      else if (!MAGIC.test(text) && !this.input(line, rest)) this.code(line);
    }
  }

  block(lines: readonly Mapped[], language: string): void {
    const prompt = lines.findIndex((line) => PROMPT.test(line.text));
    const before = lines
      .slice(0, Math.max(prompt, 0))
      .map((line) => line.text)
      .join("");
    const inDocstring = /^\s*(def|class) /m.test(before) && before.split(/"""|'''/).length % 2 === 0;
    // Only around code that is plainly about tensors. Elsewhere such a line is a syntax error to report.
    const prose = lines.some((line) => /\b(torch|nn|F|ops|mindspore|paddle|np|tf|jnp)\.\w/.test(line.text));
    this.state = new Continuation();
    this.inOutput = false;
    if (prompt >= 0 && !inDocstring) this.transcript(lines);
    else if (/^(text|output|log)$/.test(language) && this.printed)
      for (const line of lines) this.output(line);
    else if (!isOther(lines, language, prose)) {
      const code = dedent(lines, (text) => prose && PROSE.test(text));
      // Code about tensors is often cut out of a `forward` method.
      this.script(
        prose ? code.map((line) => line.replace(/^return (?=\S)/g, () => "result = ")) : code,
        prose,
      );
    }
  }
}

export function sortLines(paste: Mapped): Sorted {
  const sorter = new Sorter();
  const blocks: { language: string; lines: Mapped[] }[] = [{ language: "", lines: [] }];
  let inString = false;
  for (const line of paste.lines()) {
    const fence = /^\s*(?:`{3,}|~{3,}) *([\w+-]*)\s*$/.exec(line.text);
    inString = inString !== (line.text.split(/"""|'''/).length % 2 === 0);
    if (fence && !inString) blocks.push({ language: fence[1] ?? "", lines: [] });
    else blocks.at(-1)?.lines.push(line);
  }
  // Between fenced blocks stands prose. A lone closing fence ends a block that began with the paste.
  const closedOnly = blocks.length === 2 && blocks[1]?.lines.every(isBlank);
  const first = blocks.length === 1 || closedOnly ? 0 : 1;
  for (const [at, { lines, language }] of blocks.entries())
    if (at % 2 === first) sorter.block(lines, language);
  return sorter.sorted;
}
