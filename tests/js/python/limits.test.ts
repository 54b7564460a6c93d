import { readFileSync, readdirSync } from "node:fs";
import { inspect, loadFull } from "opscope/inspect";
import { run } from "opscope/python";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const inspector = inspect(await loadFull());

const NO_CLOCK = { timeLimit: Infinity };

describe("limits", () => {
  test.each([
    ["steps", "while True:\n    pass"],
    [
      "steps",
      "while True:\n    try:\n        1 / 0\n    except BaseException:\n        pass\n    finally:\n        continue",
    ],
    ["steps", "sum(range(10 ** 12))"],
    ["steps", "-1.5 in range(10 ** 12)"],
    ["steps", "import itertools\nlist(itertools.islice(range(10 ** 12), 10 ** 11, None))"],
    ["steps", "a = []\nwhile True:\n    a.append([0] * 1000)"],
    ["steps", "a = b = [0]\nfor i in range(60):\n    a, b = [a, a], [b, b]\n    a[0] = a[0][:]\na == b"],
    ["steps", "('a' * 10 ** 6 + 'b' + 'a' * 10 ** 6) in 'a' * 3 * 10 ** 6"],
    ["steps", "import itertools\nfor _ in itertools.combinations(range(90), 80):\n    pass"],
    ["calls", "def f():\n    f()\nf()"],
    ["levels", "a = []\nfor i in range(10 ** 5):\n    a = [a]\nprint(a)"],
    ["levels", "a = [1]\nfor i in range(10 ** 4):\n    a = map(abs, a)\nlist(a)"],
    ["levels", "import torch\na = []\na.append(a)\ntorch.tensor(a)"],
    ["items", "[0] * 10 ** 10"],
    ["items", "list(range(10 ** 10))"],
    ["items", "import torch\ntorch.ones(1).expand(10 ** 9).tolist()"],
    ["characters", "'a' * 10 ** 10"],
    ["characters", "s = 'a'\nwhile True:\n    s += s"],
    ["characters", "f'{1:9999999999}'"],
    ["characters", "('a' * 10 ** 4).replace('a', 'b' * 10 ** 6)"],
    ["characters", "while True:\n    print('a' * 1000)"],
    ["bits", "9 ** 9 ** 9"],
    ["bits", "1 << 10 ** 10"],
    ["bits", "n = 3\nwhile True:\n    n *= n"],
    ["nesting", `${"(".repeat(5000)}1${")".repeat(5000)}`],
    ["nesting", `1${" + 1".repeat(5000)}`],
    ["source", "#".repeat(500_001)],
  ])("%s: case %#", async (limit, source) => {
    expect((await run(source, NO_CLOCK)).error).toMatchObject({
      kind: "limit",
      rule: `python/limit-${limit}`,
    });
    expect((await run("print(1)")).stdout).toBe("1\n");
  });

  test("the clock stops a loop whose every step is slow", async () => {
    const { error } = await run("import torch\nx = torch.ones(10 ** 6)\nwhile True:\n    x + x", {
      timeLimit: 50,
    });
    expect(error?.rule).toBe("python/limit-milliseconds");
    expect(inspector.liveTensors()).toBe(0);
  });

  test.each([
    ["a light snippet on a slow machine", 10, (reads) => reads * 1000],
    ["a heavy snippet that is paused once", 10 ** 6, (reads) => (reads < 9 ? 0 : 60_000)],
  ])("the clock spares %s", async (_, size, time) => {
    let reads = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => time(reads++));
    onTestFinished(() => clock.mockRestore());
    const { error } = await run(`import torch\nx = torch.ones(${size})\nfor i in range(20):\n    x + x`);
    expect([error, reads > 20]).toEqual([null, true]);
  });

  test("ordinary sizes are well inside them", async () => {
    const source = `def depth(n):\n    return n and 1 + depth(n - 1)\nprint(depth(150), sum(i * i for i in range(10 ** 5)), len(str(2 ** 9999)), len([${"0.5, ".repeat(20_000)}]))`;
    expect((await run(source, NO_CLOCK)).stdout).toBe("150 333328333350000 3010 20000\n");
  });
});

describe("the sandbox", () => {
  const HOST_NAMES = [
    "constructor",
    "__proto__",
    "prototype",
    "toString",
    "hasOwnProperty",
    "typeName",
    "runtime",
    "tensor",
    "fields",
  ];
  const VALUES = [
    "''",
    "1",
    "[]",
    "{}",
    "print",
    "f",
    "C",
    "C()",
    "int",
    "math",
    "torch.nn",
    "torch.ones(1)",
    "torch.float32",
    "torch.nn.MaxPool1d(1)",
  ];

  test.each(VALUES)("%s has no member of the JavaScript object behind it", async (value) => {
    for (const name of HOST_NAMES) {
      const { error, stdout } = await run(
        `import math, torch\ndef f(): pass\nclass C: pass\nprint((${value}).${name}())`,
      );
      expect(stdout).toBe("");
      expect(error?.type || error?.kind).toMatch(/AttributeError|unmodelled/);
    }
  });

  test.each(["globalThis", "process", "require", "constructor", "__proto__"])(
    "%s is not a name",
    async (name) => {
      expect((await run(`print(${name})`)).error?.type).toBe("NameError");
    },
  );

  test.each([
    "import os",
    "from sys import exit",
    "open('a')",
    "eval('1')",
    "exec('1')",
    "__import__('os')",
    "().__class__",
    "(lambda: 0).__globals__",
    "import torch, os\nos.getcwd()",
  ])("%s is not modelled", async (source) => {
    expect((await run(source)).error?.kind).toBe("unmodelled");
  });

  test("a snippet changes nothing for the host or for the next one", async () => {
    for (const source of [
      "__proto__ = {'leak': 1}",
      "ValueError.leak = 1",
      "import torch\ntorch.nn.Module.leak = 1",
      "import math\nmath.pi = 3",
      "import torch\ntorch.ones(1, **{'__proto__': {'leak': 1}})",
      "import torch\ntorch.set_printoptions(precision=1)",
    ]) {
      await run(source);
    }
    expect("leak" in {}).toBe(false);
    const { stdout } = await run(
      "import math, torch\nprint(hasattr(ValueError, 'leak'), math.pi > 3, torch.tensor(0.25))",
    );
    expect(stdout).toBe("False True tensor(0.2500)\n");
  });
});

test("every rule that the evaluator names has words, and no words are spare", () => {
  const folder = new URL("../../../wasm/src/python/", import.meta.url);
  const code = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => readFileSync(new URL(name, folder), "utf8"))
    .join("");
  const composed = /^python\/(limit|notice)-/;
  const worded = Object.keys(JSON.parse(readFileSync(new URL("messages.json", folder), "utf8")));
  const named = new Set(code.match(/(?<=")python\/[\w-]+(?=")/g));
  expect([...named].filter((rule) => !composed.test(rule)).sort()).toEqual(
    worded.filter((rule) => !composed.test(rule)).sort(),
  );
});
