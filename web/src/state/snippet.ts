// What the controls read from the snippet's text, and the arguments that they write into it.
import type { Span } from "opscope/python";
import type { Control, Input } from "../scene.js";

export const PATTERNS = ["ramp", "signed", "random"] as const;
export type Pattern = (typeof PATTERNS)[number];

export const splice = (text: string, { from, to }: Span, insert: string) =>
  text.slice(0, from) + insert + text.slice(to);

export const tupleOf = (items: readonly unknown[]) => `(${items.join(", ")}${items.length === 1 ? "," : ""})`;

export function withArgument(source: string, { name, place }: Control, text: string) {
  if ("from" in place) return splice(source, place, text);
  return splice(source, { from: place.at, to: place.at }, `${place.prefix}${name}=${text}`);
}

export function patternOf(source: string, { span }: Input): Pattern | null {
  const statement = source.slice(span.from, span.to);
  if (/rand/.test(statement)) return "random";
  return /arange/.test(statement) ? (statement.includes("%") ? "signed" : "ramp") : null;
}
