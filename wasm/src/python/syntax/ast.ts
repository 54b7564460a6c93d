import type { Span } from "../types.js";

export type Constant = null | boolean | bigint | number | string;

/** `{value!conversion:spec}` in an f-string. */
export interface Field {
  value: Expression;
  conversion: string | null;
  spec: (string | Field)[];
}

/** A null name stands for `**value`. */
export interface Keyword extends Span {
  name: string | null;
  value: Expression;
}

export interface Clause {
  target: Expression;
  source: Expression;
  conditions: Expression[];
}

export interface Parameter {
  name: string;
  passing: "positional" | "either" | "keyword" | "rest" | "keywords";
  optional: boolean;
}

export interface FunctionCode {
  name: string;
  parameters: Parameter[];
  /** One for each parameter. */
  defaults: (Expression | null)[];
  body: Statement[];
  locals: ReadonlySet<string>;
}

export type Expression = Span &
  (
    | { kind: "constant"; value: Constant }
    | { kind: "ellipsis" }
    | { kind: "name"; name: string }
    | { kind: "format"; parts: (string | Field)[] }
    | { kind: "list" | "tuple" | "set"; items: Expression[] }
    | { kind: "dict"; entries: { key: Expression | null; value: Expression }[] }
    | { kind: "star" | "not"; value: Expression }
    /** A dict's element is a tuple of key and value. */
    | {
        kind: "comprehension";
        form: "list" | "set" | "dict" | "generator";
        element: Expression;
        clauses: Clause[];
      }
    | { kind: "attribute"; object: Expression; name: string }
    | { kind: "index"; object: Expression; key: Expression }
    | { kind: "slice"; parts: (Expression | null)[] }
    | { kind: "call"; callee: Expression; args: Expression[]; keywords: Keyword[] }
    | { kind: "unary"; operator: string; value: Expression }
    | { kind: "binary"; operator: string; left: Expression; right: Expression }
    | { kind: "and" | "or"; operands: Expression[] }
    | { kind: "compare"; left: Expression; links: { operator: string; right: Expression }[] }
    | { kind: "conditional"; condition: Expression; then: Expression; otherwise: Expression }
    | { kind: "lambda"; code: FunctionCode }
    | { kind: "named"; name: string; value: Expression }
    | { kind: "unmodelled"; name: string }
  );

export interface Handler {
  type: Expression | null;
  name: string | null;
  body: Statement[];
}

/** `import a.b` binds "a" to "a"; `from a import b as c` binds "c" to the member "b" of "a". */
export interface Import {
  name: string;
  module: string;
  member: string | null;
}

export type Statement = Span &
  (
    | { kind: "expression"; value: Expression }
    | { kind: "assign"; targets: Expression[]; value: Expression }
    | { kind: "update"; target: Expression; operator: string; value: Expression }
    | { kind: "delete"; targets: Expression[] }
    | { kind: "pass" | "break" | "continue" }
    | { kind: "return" | "raise"; value: Expression | null }
    | { kind: "assert"; condition: Expression; message: Expression | null }
    | { kind: "import"; imports: Import[] }
    | { kind: "global" | "nonlocal"; names: string[] }
    | { kind: "if"; branches: { condition: Expression | null; body: Statement[] }[] }
    | { kind: "while"; condition: Expression; body: Statement[]; otherwise: Statement[] }
    | {
        kind: "for";
        target: Expression;
        source: Expression;
        body: Statement[];
        otherwise: Statement[];
      }
    | {
        kind: "try";
        body: Statement[];
        handlers: Handler[];
        otherwise: Statement[];
        cleanup: Statement[];
      }
    | { kind: "with"; manager: Expression; name: string | null; body: Statement[] }
    | { kind: "def"; code: FunctionCode; decorators: Expression[] }
    | {
        kind: "class";
        name: string;
        bases: Expression[];
        /** The names that its body annotates, in order. */
        annotated: string[];
        body: Statement[];
        decorators: Expression[];
      }
  );

type Narrow<T, K> = T extends { kind: infer Kinds } ? (K extends Kinds ? T : never) : never;
export type ExpressionOf<K extends Expression["kind"]> = Narrow<Expression, K>;
export type StatementOf<K extends Statement["kind"]> = Narrow<Statement, K>;

export interface Script {
  body: Statement[];
  comments: Span[];
}
