import { inspect, loadFull } from "opscope/inspect";
import type { RunOptions, Session, Span } from "opscope/python";
import { execute, run } from "opscope/python";
import { afterEach, expect, test } from "vitest";

const inspector = inspect(await loadFull());
const open: Session[] = [];

async function session(source: string, options?: RunOptions) {
  const made = await execute(source, options);
  open.push(made);
  return { ...made, text: (span?: Span | null) => span && source.slice(span.from, span.to) };
}

afterEach(() => {
  for (const made of open.splice(0)) made.dispose();
  expect([inspector.liveTensors(), inspector.liveBytes()]).toEqual([0, 0]);
});

test("run gives variables as plain JavaScript, and keeps them after an error", async () => {
  const { variables, stdout, error } = await run(
    "import torch\ndef f(): pass\nx = torch.tensor([[1, 2]]).T\nv = {'a': (1, 2.5, None), '__proto__': [True, 2 ** 70, f]}\nprint(1)\n  \nx.backward()",
  );
  expect(Object.keys(variables)).toEqual(["x", "v"]);
  expect(variables.x).toEqual({
    shape: [2, 1],
    dtype: "int64",
    data: new BigInt64Array([1n, 2n]),
    unspecified: false,
  });
  expect(Object.entries(variables.v as object)).toEqual([
    ["a", [1, 2.5, null]],
    ["__proto__", [true, 2n ** 70n, null]],
  ]);
  expect(stdout).toBe("1\n");
  expect(error).toMatchObject({ kind: "unmodelled", line: 7, column: 1 });
});

test.each([
  ["x = 1\ny = (2 +\n", "syntax", "SyntaxError", 2],
  ["x = 1\n  y = 2\nz = 3", "syntax", "SyntaxError", 2],
  ["x = ([1],\n     [2]\nprint(x)", "syntax", "SyntaxError", 1],
  ["import torch\ntorch.ones(1)._base", "unmodelled", "", 2],
  ["from mindspore.common.initializer import One\nOne()", "unmodelled", "", 2],
  ["import torch\ntorch.nn.MaxPool1d(2).stride = 1", "unmodelled", "", 2],
  ["x = 'open\n", "syntax", "SyntaxError", 1],
  ["def f():\n    yield 1\nf()", "unmodelled", "", 2],
  ["import torch\ntorch.no_such_function()", "absent", "AttributeError", 2],
  ["import torch\ntry:\n    torch.fft.fft\nexcept Exception:\n    pass", "unmodelled", "", 3],
  ["```\n>>> def f(x):\n...     return x[3]\n>>> f([1])\n```", "rejected", "IndexError", 3],
])("%j is %s", async (source, kind, type, line) => {
  expect((await run(source)).error).toMatchObject({ kind, type, line });
});

test("spans point into the text as it was pasted", async () => {
  const { steps, text } = await session(
    "```python\r\n  >>> pool = nn.MaxPool1d（3，stride = 2）\r\n  >>> x = torch.ones(1, 1, 9)\r\n  >>> y = pool(x)[0] + 1\r\n```",
  );
  const [, pool, index, add] = steps;
  expect([pool.site.span, pool.statementSpan, ...pool.site.args].map(text)).toEqual([
    "pool(x)",
    "y = pool(x)[0] + 1",
    "x",
  ]);
  const { args, kwargs, insert } = pool.initSite!;
  expect([args[0], kwargs.stride.value, kwargs.stride.whole].map(text)).toEqual(["3", "2", "stride = 2"]);
  expect(insert).toEqual({ at: kwargs.stride.whole.to, prefix: ", " });
  expect([...index.site.args, ...add.site.args].map(text)).toEqual(["pool(x)", "0", "pool(x)[0]", "1"]);
});

test("a step keeps its tensors as they were, and ids follow the data", async () => {
  const { steps, tensors, lastAssigned } = await session(
    "import torch\nx = torch.zeros(2, 1).T\ny = x + 1\nx.fill_(5)\nx.squeeze_()\nz = y\nn = 1",
  );
  const [, transpose, add, fill, squeeze] = steps;
  expect((add.call.args[0] as any).tolist()).toEqual([[0, 0]]);
  expect(
    [fill.inputs[0], fill.outputs[0], squeeze.inputs[0], squeeze.outputs[0]].map(({ tensor }) =>
      tensor.tolist(),
    ),
  ).toEqual([[[0, 0]], [[5, 5]], [[5, 5]], [5, 5]]);
  expect(
    new Set([transpose.outputs[0].id, add.inputs[0].id, squeeze.outputs[0].id, tensors.get("x")?.id]).size,
  ).toBe(1);
  expect([add.inputs[0].name, add.outputs[0].name, lastAssigned]).toEqual(["x", "y", "z"]);
});

test("the call that fails is a step", async () => {
  const { steps, error } = await session("import torch\ntorch.ones(3).view(2)");
  expect(error?.type).toBe("RuntimeError");
  expect(steps.at(-1)).toMatchObject({ call: { name: "Tensor.view" }, error });
});

test("statements keep their comments and prints", async () => {
  const { statements, tensors } = await session(
    "import torch\n# Two ones\nx = torch.ones(2)  # here\nprint('x', x, f'is {tuple(x.shape)}', 1 + 1)",
  );
  const id = tensors.get("x")?.id;
  expect(statements[1]).toMatchObject({
    kind: "assignment",
    comments: ["# Two ones"],
    trailingComment: "# here",
    assigned: [{ name: "x", ids: [id] }],
  });
  expect(statements[2].prints[0].args).toEqual([
    [{ kind: "literal", text: "x" }],
    [{ kind: "tensor", text: "tensor([1., 1.])", id }],
    [
      { kind: "literal", text: "is " },
      { kind: "shape", text: "(2,)", id },
    ],
    [{ kind: "computed", text: "2" }],
  ]);
});

test("the cleaned code runs with no guesses left", async () => {
  const { code, tensors } = await session("self.pool = nn.MaxPool2d(3, 2)");
  const again = await session(code);
  expect(again.guesses).toEqual([]);
  expect(again.tensors.get("y")?.tensor.tolist()).toEqual(tensors.get("y")?.tensor.tolist());
});

test("inputs can be given, and steps' results replaced", async () => {
  const data = { shape: [1, 1, 2], dtype: "float32", data: [3, 7] } as const;
  const pooled = "print(F.max_pool1d(x, 2))";
  expect((await run(pooled, { inputs: { x: data } })).stdout).toBe("tensor([[[7.]]])\n");
  expect((await run(`x = torch.ones(1, 1, 8)\n${pooled}`, { replace: { 0: data } })).stdout).toBe(
    "tensor([[[7.]]])\n",
  );
});

test("tensors too large to hold are a limit, or shapes alone on request", async () => {
  const source =
    "import torch\nx = torch.randn(64, 256, 224, 224)\ny = torch.nn.MaxPool2d(3, 2)(x)\nprint(y.shape, torch.ones(1))\ny.sum().item()";
  expect((await run(source)).error).toMatchObject({ kind: "limit", line: 2 });
  const { stdout, error } = await session(source, { shapesOnly: true });
  expect(stdout).toBe("torch.Size([64, 256, 111, 111]) tensor([1.])\n");
  expect(error?.rule).toBe("python/no-values");
});

test("random values follow the seed, and are said to be ours", async () => {
  const source = "import torch, random\nprint(torch.rand(3), random.randint(0, 10 ** 6))";
  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => run(source, { seed })));
  expect(again.stdout).toBe(first.stdout);
  expect(other.stdout).not.toBe(first.stdout);
  expect(first.guesses.map(({ id }) => id)).toEqual(["random"]);
  const reseeded =
    "import torch\ntorch.manual_seed(3)\na = torch.rand(2)\ntorch.manual_seed(3)\nprint(a.tolist() == torch.rand(2).tolist())";
  expect((await run(reseeded)).stdout).toBe("True\n");
});

test("a large tensor can be rebound, which frees it", async () => {
  const { variables, error } = await run(
    "import numpy as np\nx = np.ones(2 ** 20)\nx = x * 2\n(x + 1,)\nx = x[:1].copy()",
  );
  expect({ error, variables }).toMatchObject({ error: null, variables: { x: { shape: [1] } } });
});

test("a sweep keeps the tensors that only a half-read iterator holds", async () => {
  const { stdout, error } = await session(
    `import itertools, torch, numpy as np, mindspore.dataset as ds
class Rows:
    def __iter__(self):
        return iter([torch.ones(1), torch.ones(1)])
rows = ds.NumpySlicesDataset(np.ones((2, 1)), shuffle=True).create_tuple_iterator()
iterators = [iter(Rows()), itertools.chain(Rows()), rows]
for it in iterators:
    next(it)
    torch.ones(2 ** 20)
print([len(next(it)) for it in iterators])`,
  );
  expect({ stdout, error }).toEqual({ stdout: "[1, 1, 1]\n", error: null });
});

test("long loops free their temporaries, and keep what is still held", async () => {
  const { stdout, error, truncated } = await session(
    `import torch
x = torch.ones(2 ** 18)
kept = {}
for i in range(2000):
    t = x * i
    if i % 999 == 0:
        kept[i] = iter([(lambda t=t: t)])
total = sum((x * 2)[0] for _ in range(200))
print([next(it)()[0].item() for it in kept.values()], total)`,
    { timeLimit: Infinity },
  );
  expect({ stdout, error, truncated }).toEqual({
    stdout: "[0.0, 999.0, 1998.0] tensor(400.)\n",
    error: null,
    truncated: true,
  });
});

test("an input of the wrong form is named", async () => {
  expect((await run("print(x)", { inputs: { x: [1, 2] } })).error).toMatchObject({
    rule: "python/input",
    details: { name: "x" },
  });
});
