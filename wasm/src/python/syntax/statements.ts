import { syntaxError } from "../failure.js";
import type { Expression, Handler, Import, Script, Statement } from "./ast.js";
import {
  namesIn,
  readArguments,
  readExpression,
  readItems,
  readList,
  readParameters,
} from "./expressions.js";
import { type Node, misplaced, nth, readTree, spanOf, split } from "./tree.js";

interface Context {
  code: string;
  /** Collects the names that the enclosing function binds. */
  locals: Set<string>;
  inFunction: boolean;
  inLoop: boolean;
}

/** `keyword head: body`, such as one `elif` or one `except`. */
interface Part {
  keyword: string;
  head: Node[];
  body: Node;
}

function partsOf(node: Node): Part[] {
  const bodies = node.children.filter((child) => child.name === "Body");
  return split(node.children, "Body").map((nodes, index) => ({
    keyword: nth(nodes, 0).name,
    head: nodes.slice(1),
    body: nth(bodies, index),
  }));
}

function readBlock(block: Node | undefined, context: Context): Statement[] {
  const lines = block?.children.filter((child) => child.name !== ":") ?? [];
  const indentOf = (line: Node) => line.from - context.code.lastIndexOf("\n", line.from) - 1;
  const indent = block?.name === "Body" ? indentOf(nth(lines, 0)) : 0;
  return lines.flatMap((line) => {
    // The grammar overlooks an indent that opens no block.
    if (indentOf(line) !== indent) syntaxError("python/syntax-indent", line);
    const nodes = line.name === "StatementGroup" ? split(line.children, ";").flat() : [line];
    return nodes.map((node) => readStatement(node, context));
  });
}

function bound(target: Expression, context: Context): Expression {
  for (const name of namesIn(target)) context.locals.add(name);
  return target;
}

function nameAfterAs(nodes: Node[], context: Context): string | null {
  if (nodes.at(-2)?.name !== "as") return null;
  context.locals.add(nth(nodes, -1).text);
  return nth(nodes, -1).text;
}

function readImports(node: Node, context: Context): Import[] {
  const dotted = (nodes: Node[]) => nodes.map((part) => part.text).join("");
  const at = node.children.findIndex((child) => child.name === "import");
  const names = node.children.slice(at + 1).filter((child) => !"()".includes(child.name));
  return split(names, ",").map((group) => {
    const alias = nameAfterAs(group, context);
    const path = dotted(alias ? group.slice(0, -2) : group);
    const name = alias ?? nth(group, 0).text;
    context.locals.add(name);
    if (at > 0) return { name, module: dotted(node.children.slice(1, at)), member: path };
    return { name, module: alias ? path : name, member: null };
  });
}

function readDefinition(node: Node, decorators: Expression[], context: Context): Statement {
  if (node.children[0]?.name === "async") return readUnmodelled(node);
  const find = (name: string) => node.children.find((child) => child.name === name);
  const name = nth(node.children, 1).text;
  const inFunction = node.name === "FunctionDefinition";
  const locals = new Set<string>();
  const body = readBlock(find("Body"), { code: context.code, locals, inFunction, inLoop: false });
  context.locals.add(name);
  if (inFunction) {
    const code = { name, ...readParameters(find("ParamList")), body, locals };
    return { kind: "def", code, decorators, ...spanOf(node) };
  }
  const list = find("ArgList");
  const bases = list ? readArguments(list).args : [];
  const annotated = nth(node.children, -1).children.flatMap(({ children: [target, type] }) =>
    type?.name === "TypeDef" ? [target.text] : [],
  );
  return { kind: "class", name, bases, annotated, body, decorators, ...spanOf(node) };
}

function readDecorator(node: Node): Expression {
  const [first, ...rest] = node.children.filter((child) => !["At", "."].includes(child.name));
  let value = readExpression(first ?? node);
  for (const part of rest) {
    const span = spanOf(value, part);
    value =
      part.name === "ArgList"
        ? { kind: "call", callee: value, ...readArguments(part), ...span }
        : { kind: "attribute", object: value, name: part.text, ...span };
  }
  return value;
}

function readUnmodelled(node: Node): Statement {
  const name = nth(node.children, 0).text;
  return { kind: "expression", value: { kind: "unmodelled", name, ...spanOf(node) }, ...spanOf(node) };
}

function readCompound(node: Node, context: Context): Statement {
  const span = spanOf(node);
  const parts = partsOf(node);
  const [first] = parts;
  if (!first || first.keyword === "async") return readUnmodelled(node);
  const block = (keyword: string) => readBlock(parts.find((part) => part.keyword === keyword)?.body, context);
  const loop = () => ({
    body: readBlock(first.body, { ...context, inLoop: true }),
    otherwise: block("else"),
    ...span,
  });
  switch (first.keyword) {
    case "if": {
      const branches = parts.map(({ keyword, head, body }) => ({
        condition: keyword === "else" ? null : readExpression(head[0] ?? body),
        body: readBlock(body, context),
      }));
      return { kind: "if", branches, ...span };
    }
    case "while":
      return { kind: "while", condition: readItems(first.head), ...loop() };
    case "for": {
      const [targets = [], source = []] = split(first.head, "in");
      const target = bound(readItems(targets), context);
      return { kind: "for", target, source: readItems(source), ...loop() };
    }
    case "try": {
      const handlers = parts
        .filter((part) => part.keyword === "except")
        .map(({ head, body }): Handler => ({
          type: head[0] ? readExpression(head[0]) : null,
          name: nameAfterAs(head, context),
          body: readBlock(body, context),
        }));
      const [body, otherwise, cleanup] = [block("try"), block("else"), block("finally")];
      return { kind: "try", body, handlers, otherwise, cleanup, ...span };
    }
    default: {
      const items = split(
        first.head.filter((child) => !"()".includes(child.name)),
        ",",
      );
      const [outermost] = items.reduceRight<Statement[]>((body, item) => {
        const manager = readExpression(nth(item, 0));
        return [{ kind: "with", manager, name: nameAfterAs(item, context), body, ...span }];
      }, block("with"));
      return outermost ?? misplaced(node);
    }
  }
}

function readAssignment(node: Node, context: Context): Statement {
  const nodes = node.children.filter((child) => child.name !== "TypeDef");
  const targets = split(nodes, "AssignOp").map(readItems);
  const value = targets.pop();
  if (!value || targets.length === 0) return { kind: "pass", ...spanOf(node) };
  for (const target of targets) bound(target, context);
  return { kind: "assign", targets, value, ...spanOf(node) };
}

function readStatement(node: Node, context: Context): Statement {
  const span = spanOf(node);
  const { children } = node;
  const rest = children.slice(1);
  switch (node.name) {
    case "ExpressionStatement":
      return { kind: "expression", value: readItems(children), ...span };
    case "AssignStatement":
      return readAssignment(node, context);
    case "UpdateStatement": {
      if (children[1]?.name !== "UpdateOp") misplaced(node);
      const target = bound(readExpression(nth(children, 0)), context);
      const operator = children[1].text.slice(0, -1);
      return { kind: "update", target, operator, value: readItems(children.slice(2)), ...span };
    }
    case "DeleteStatement":
      return { kind: "delete", targets: readList(rest).map((item) => bound(item, context)), ...span };
    case "PassStatement":
      return { kind: "pass", ...span };
    case "BreakStatement":
    case "ContinueStatement":
      if (!context.inLoop) misplaced(node);
      return { kind: node.text === "break" ? "break" : "continue", ...span };
    case "ReturnStatement":
      if (!context.inFunction) misplaced(node);
      return { kind: "return", value: rest.length > 0 ? readItems(rest) : null, ...span };
    case "RaiseStatement":
      return { kind: "raise", value: rest[0] ? readExpression(rest[0]) : null, ...span };
    case "AssertStatement": {
      const message = rest[2] ? readExpression(rest[2]) : null;
      return { kind: "assert", condition: readExpression(nth(rest, 0)), message, ...span };
    }
    case "ImportStatement":
      return { kind: "import", imports: readImports(node, context), ...span };
    case "ScopeStatement": {
      const names = split(rest, ",").map((group) => nth(group, 0).text);
      return { kind: children[0]?.name === "global" ? "global" : "nonlocal", names, ...span };
    }
    case "FunctionDefinition":
    case "ClassDefinition":
      return readDefinition(node, [], context);
    case "DecoratedStatement": {
      const decorators = children.slice(0, -1).map(readDecorator);
      return { ...readDefinition(nth(children, -1), decorators, context), ...span };
    }
    case "IfStatement":
    case "WhileStatement":
    case "ForStatement":
    case "TryStatement":
    case "WithStatement":
      return readCompound(node, context);
    default:
      return readUnmodelled(node);
  }
}

export function parse(code: string): Script {
  const { root, comments } = readTree(code);
  const body = readBlock(root, { code, locals: new Set(), inFunction: false, inLoop: false });
  return { body, comments };
}
