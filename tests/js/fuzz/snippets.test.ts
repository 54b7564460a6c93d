import * as fc from "fast-check";
import { inspect, loadFull } from "opscope/inspect";
import { run } from "opscope/python";
import { expect } from "vitest";
import { SUITES, recordedSnippets } from "../../oracle/snippets/sources.js";
import { damagedText, fuzz, tokensOf } from "./support.js";

const inspector = inspect(await loadFull());
const snippets = SUITES.flatMap(recordedSnippets).map(({ source }) => source);
const snippet = fc.noBias(fc.constantFrom(...snippets));

const token = fc.constantFrom(
  ...new Set(snippets.flatMap(tokensOf)),
  ">>> ",
  "```",
  "（",
  "\r",
  "10 ** 30",
  "None",
  "[]",
  "-1",
);
const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(1), token), { minLength: 1, maxLength: 3 });
const mutant = fc.tuple(snippet, edits).map(([source, changes]) => {
  const tokens = tokensOf(source);
  for (const [at, removed, added] of changes) {
    // Swapping like for like keeps most mutants parsing, so that they reach the evaluator.
    const alike = tokens.flatMap((old, index) =>
      /^\w/.test(old) === /^\w/.test(added) && old.trim() ? [index] : [],
    );
    tokens.splice(alike[at % alike.length], /^\w/.test(added) ? 1 : removed, added);
  }
  return tokens.join("");
});

const value = fc.constantFrom(
  ..."0 1 -1 3 10**30 2.5 math.nan math.inf True None '' 'ab' '%s{}' () [] {} (1,2) [[1],[2,3]] {'a':x} {1} ... slice(2) range(3) iter('a')".split(
    " ",
  ),
  ..."int len C C() x x[0] x[0,0] x.shape x.dtype a a[0,0] m p t j [x,x] torch.nn torch.nn.MaxPool1d(1) (lambda*v:v)".split(
    " ",
  ),
);
const callee = fc.constantFrom(
  ...new Set(
    snippets.flatMap(
      (source) =>
        source.match(
          /\.\w+(?=\()|\b(?:np|torch|paddle|ms|ds|tf|jnp|math|itertools|onnx)\.[\w.]+(?=\()|(?<![\w.])[a-z]+(?=\()/g,
        ) ?? [],
    ),
  ),
);
const misuse = fc
  .tuple(
    value,
    callee,
    fc.array(value, { maxLength: 3 }),
    fc.constantFrom("+", "*", "%", "**", "<", "==", "in", "|"),
    fc.nat(5),
  )
  .map(([self, name, args, operator, form]) => {
    const called = `${name.startsWith(".") ? `(${self})` : ""}${name}(${args.join(", ")})`;
    const [other = "0"] = args;
    const used = [
      called,
      called,
      `list(${called})`,
      `${called}(${self})`,
      `(${self}) ${operator} ${other}`,
      `(${self})[${other}]`,
    ][form];
    return `import itertools, math, torch, mindspore.dataset as ds\nclass C: pass\nx = torch.ones(2, 2); a = x.numpy(); m = ms.Tensor(a); p = paddle.to_tensor(a); t = tf.constant(a); j = jnp.array(a)\nprint(${used})`;
  });

/** A snippet with other numbers still runs, up to the call that they do not suit. */
const renumbered = fc
  .tuple(
    snippet,
    fc.noBias(fc.nat()),
    fc.constantFrom(..."0 1 2 3 -1 -3 7 2.5 None True 2**31 -2**63 10**30 () [1]".split(" ")),
  )
  .map(([source, at, other]) => {
    const numbers = [...source.matchAll(/(?<![\w.])\d+(?![\w.])/g)];
    const { 0: old = "", index = 0 } = numbers[at % numbers.length] ?? {};
    return source.slice(0, index) + other + source.slice(index + old.length);
  });

const dressed = damagedText(
  fc
    .tuple(snippet, fc.constantFrom("", ">>> ", "    ", "In [1]: ", "\u3000"), fc.constantFrom("\n", "\r\n"))
    .map(([source, prompt, newline]) => source.replace(/^/gm, prompt).replaceAll("\n", newline)),
  [
    ..."（），：“”'\"#\\\t",
    "\n```\n",
    "\n... ",
    "\n输出：\n",
    "\ntensor([1., 2.])\n",
    "\n[[1 2]]\n",
    "\nValueError: no\n",
    "\n$ python a.py\n",
    "\n(pool): MaxPool1d(2)\n",
  ],
);

fuzz(
  "any text resolves, with a worded error inside the text and no tensor left",
  {
    inputs: fc.oneof(mutant, renumbered, dressed, { arbitrary: misuse, weight: 3 }),
    runs: 400,
    reaches: ["ran", "rejected", "unmodelled", "syntax"],
  },
  async (source) => {
    const { error } = await run(source);
    expect(inspector.liveTensors()).toBe(0);
    if (!error) return "ran";
    expect(error.message).not.toBe(error.rule);
    expect(error.rule, error.message).not.toBe("python/internal");
    expect(error.span.to).toBeLessThanOrEqual(source.length + 1);
    return error.kind;
  },
);
