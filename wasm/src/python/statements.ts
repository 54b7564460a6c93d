import type { Attempt } from "./attempt.js";
import { TensorValue } from "./frameworks/tensor.js";
import { List, Sequence } from "./language/sequences.js";
import type { Value } from "./language/values.js";
import type { Statement as Node } from "./syntax/ast.js";
import type { Statement } from "./types.js";

const KINDS: Partial<Record<Node["kind"], Statement["kind"]>> = {
  import: "import",
  def: "definition",
  class: "definition",
  assign: "assignment",
  update: "assignment",
  expression: "expression",
  if: "compound",
  for: "compound",
  while: "compound",
  try: "compound",
  with: "compound",
};

export type Binding = Omit<Statement["assigned"][number], "name">;

export function bindingOf(value: Value): Binding {
  if (value instanceof TensorValue) return { form: "tensor", ids: [value.id] };
  if (
    !(value instanceof Sequence) ||
    value.length() === 0 ||
    !value.items.every((item) => item instanceof TensorValue)
  ) {
    return { form: "other", ids: [] };
  }
  return { form: value instanceof List ? "list" : "tuple", ids: value.items.map(({ id }) => id) };
}

/** The top-level statements that ran, with their comments and prints. */
export function listStatements({ ran, code, script, printer }: Attempt): Statement[] {
  const { text } = code;
  let next = 0;
  const commentsBefore = (end: number) => {
    const found = [];
    for (let comment; (comment = script.comments[next]) && comment.from < end; next++)
      found.push(text.slice(comment.from, comment.to));
    return found;
  };
  const statements = ran.map(({ node, assigned }, index): Statement => {
    const comments = commentsBefore(node.from);
    commentsBefore(node.to);
    const lineEnd = Math.min(text.indexOf("\n", node.to), script.body[index + 1]?.from ?? Infinity);
    return {
      span: code.locate(node),
      kind: KINDS[node.kind] ?? "other",
      code: text.slice(node.from, node.to),
      comments,
      trailingComment: commentsBefore(lineEnd)[0] ?? null,
      assigned: [...assigned].map(([name, binding]) => ({ name, ...binding })),
      prints: [],
    };
  });
  for (const { statement, random: _random, ...print } of printer.prints)
    statements[statement]?.prints.push(print);
  return statements;
}
