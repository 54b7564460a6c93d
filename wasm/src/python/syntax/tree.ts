import { parser } from "@lezer/python";
import { Failure, syntaxError } from "../failure.js";
import { LIMITS, pastLimit } from "../limits.js";
import type { Span } from "../types.js";

/** A node of the grammar's concrete tree, without comments. */
export interface Node extends Span {
  name: string;
  text: string;
  children: Node[];
}

export const STRING_OR_COMMENT = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|#.*`;

const strictParser = parser.configure({ strict: true });

/** Chains of operators, calls and blocks nest the tree too. */
const DEEPEST = 4 * LIMITS.nesting;

/**
 * The grammar lacks `1.` and a bare `yield`, and reads `print` as Python 2 did. It is shown
 * stand-ins of the same length, while every node's text comes from the code itself.
 */
function mask(code: string): string {
  return code
    .replace(/(?<![\w.]|\d[eE][-+])(\d[\d_]*)\.(?![\d_])/g, (_, digits: string) => `${digits}0`)
    .replace(/\bprint\b|\byield(?= *(?:$|[#)]))/gm, (word) => word.toUpperCase());
}

/** Gives the outermost bracket that is never closed, if there is one. */
function checkBrackets(code: string): Span | undefined {
  const open: Span[] = [];
  for (const { 0: token, index } of code.matchAll(new RegExp(`${STRING_OR_COMMENT}|[()[\\]{}]`, "g"))) {
    if (")]}".includes(token)) open.pop();
    else if ("([{".includes(token) && open.push({ from: index, to: index + 1 }) > LIMITS.nesting)
      throw pastLimit("nesting").at(open[LIMITS.nesting]);
  }
  return open[0];
}

function parseStrictly(code: string): ReturnType<typeof parser.parse> {
  const unclosed = checkBrackets(code);
  try {
    return strictParser.parse(mask(code));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const from = Math.min(Number(/\d+/.exec(error.message)?.[0]), code.trimEnd().length);
    const near = /^.{0,20}/.exec(code.slice(from))?.[0].trim();
    const span = { from, to: Math.min(from + 1, code.length) };
    if (unclosed && unclosed.from < from) syntaxError("python/syntax-bracket", unclosed);
    if (near) syntaxError("python/syntax", span, { near });
    syntaxError("python/syntax-unfinished", span);
  }
}

export function readTree(code: string): { root: Node; comments: Span[] } {
  const cursor = parseStrictly(code).cursor();
  const comments: Span[] = [];
  const read = (depth: number): Node => {
    const { name, from } = cursor;
    let { to } = cursor;
    if (depth > DEEPEST) throw pastLimit("nesting").at({ from, to });
    const children: Node[] = [];
    if (cursor.firstChild()) {
      do {
        if (cursor.name === "Comment") comments.push({ from: cursor.from, to: cursor.to });
        else children.push(read(depth + 1));
      } while (cursor.nextSibling());
      cursor.parent();
    }
    // A block would otherwise end after the blank lines and comments that follow it.
    if (/Body|Statement|Definition/.test(name)) to = children.at(-1)?.to ?? to;
    return { name, from, to, text: code.slice(from, to), children };
  };
  return { root: read(0), comments };
}

/** Cuts at each node of the given name, and drops an empty last piece. */
export function split(nodes: readonly Node[], separator: string): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  if (groups.at(-1)?.length === 0) groups.pop();
  return groups;
}

/** The node at a place where the grammar guarantees one. */
export function nth(nodes: readonly Node[], index: number): Node {
  const node = nodes.at(index);
  if (!node) throw new Failure("syntax", "SyntaxError", "python/syntax-unfinished");
  return node;
}

export function spanOf(first: Span, last: Span = first): Span {
  return { from: first.from, to: last.to };
}

export function misplaced(node: Node): never {
  syntaxError("python/syntax", node, { near: node.text.slice(0, 20) });
}
