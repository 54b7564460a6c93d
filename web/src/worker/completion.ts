// What may follow in the editor: names below a module, methods, and the keywords of the open call.
import type { Parameter, Signature } from "opscope/inspect";
import type { Tools } from "./tools.js";

export interface Completion {
  label: string;
  detail?: string;
  boost?: number;
}

/** Each imported name, and the dotted path that it stands for. */
function importsIn(code: string) {
  const paths = new Map<string, string>();
  for (const [, from, list] of code.matchAll(/^[ \t]*(?:from +([\w.]+) +)?import +(.+)$/gm)) {
    for (const [, path, alias] of list.matchAll(/([\w.]+)(?: +as +(\w+))?/g)) {
      const name = alias ?? path.split(".")[0];
      paths.set(name, from ? `${from}.${path}` : alias ? path : name);
    }
  }
  return paths;
}

/** The dotted name before the innermost parenthesis that is still open. */
function openCall(before: string) {
  let depth = 0;
  for (let at = before.length - 1; at >= 0; at--) {
    depth += Number(before[at] === ")") - Number(before[at] === "(");
    if (depth < 0) return /[\w.]{0,200}$/.exec(before.slice(Math.max(0, at - 200), at))?.[0];
  }
}

const parametersOf = ({ form, init, parameters }: Signature) => (form === "layer" ? init : parameters);
const spelled = ({ name, default: value }: Parameter) => (value === null ? name : `${name}=${value}`);

/** `known` is the last program that ran, with its guessed imports. */
export function complete(
  { inspector, frameworks }: Pick<Tools, "inspector" | "frameworks">,
  before: string,
  known: string,
  framework: string,
): Completion[] {
  const paths = importsIn(`${known}\n${before}`);
  const resolve = (dotted: string): [Signature[], string] => {
    const [head, ...rest] = dotted.split(".");
    const [root, ...below] = paths.get(head)?.split(".") ?? [];
    if (!root) return [inspector.signatures(framework), `Tensor.${rest.at(-1) ?? ""}`];
    const id = framework.startsWith(root) ? framework : root;
    const exists = frameworks.some((candidate) => candidate.id === id);
    return [exists ? inspector.signatures(id) : [], [...below, ...rest].join(".")];
  };

  const owner = /[\w.]*\.$/.exec(before.slice(-200))?.[0];
  if (owner) {
    const [table, prefix] = resolve(owner);
    const options = new Map<string, Completion>();
    for (const signature of table) {
      const { name } = signature;
      const [label, deeper] = name.startsWith(prefix) ? name.slice(prefix.length).split(".") : [];
      const listed =
        deeper || signature.form === "property" ? "" : `(${parametersOf(signature).map(spelled).join(", ")})`;
      if (label && !label.startsWith("_") && !options.has(label))
        options.set(label, { label, detail: listed });
    }
    return [...options.values()];
  }
  const callee = /[(,]\s*$/.test(before.slice(-200)) && openCall(before);
  const [table, name] = callee ? resolve(callee) : [];
  const signature = table?.find((candidate) => candidate.name === name);
  const keywords = (signature ? parametersOf(signature) : [])
    .filter(({ passing }) => passing === "either" || passing === "keyword")
    .map((parameter) => ({ label: `${parameter.name}=`, detail: parameter.default ?? "", boost: 1 }));
  const variables = [...before.matchAll(/^(\w+) *=/gm)].map((match) => match[1]);
  return [...keywords, ...[...new Set([...paths.keys(), ...variables])].map((label) => ({ label }))];
}
