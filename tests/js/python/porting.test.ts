import { inspect, loadFull } from "opscope/inspect";
import { compare, port, run } from "opscope/python";
import { execute, sideBySide } from "opscope/python";
import { afterEach, describe, expect, test } from "vitest";

const FRAMEWORKS = ["torch", "mindspore", "paddle", "numpy", "tensorflow", "jax", "onnx"];
const torch = (...lines) =>
  ["import torch", "import torch.nn as nn", "import torch.nn.functional as F", ...lines].join("\n");
const mindspore = (...lines) =>
  ["import numpy as np", "import mindspore as ms", "from mindspore import nn, ops", ...lines].join("\n");
const torchRamp = "x = torch.arange(1., 11).reshape(1, 1, 10)";
const mindsporeRamp = "x = ms.Tensor(np.arange(1, 11).reshape(1, 1, 10), ms.float32)";

const inspector = inspect(await loadFull());
afterEach(() => expect([inspector.liveTensors(), inspector.liveBytes()]).toEqual([0, 0]));

describe("compare", () => {
  test.each([
    [
      "ceil_mode as 'same'",
      "nn.MaxPool1d(3, 2, ceil_mode=True)(x)",
      "nn.MaxPool1d(3, 2, pad_mode='same')(x)",
      /windows start one cell earlier/,
    ],
    [
      "padding as zeros",
      "nn.MaxPool1d(4, 2, padding=1)(x)",
      "nn.MaxPool1d(4, 2)(ops.pad(x, (1, 1)))",
      /Padding takes part as 0/,
    ],
  ])("finds the fault in the recipe for %s", async (_, first, second, cause) => {
    const { verdict, reason, counterexample } = await compare(
      torch(torchRamp, `y = ${first}`),
      mindspore(mindsporeRamp, `y = ${second}`),
    );
    expect([verdict, reason]).toEqual(["same", expect.stringMatching(cause)]);
    const [a, b] = await Promise.all(counterexample.map((source) => run(source)));
    expect([a.error, b.error]).toEqual([null, null]);
    expect(a.variables.x.data.length).toBeLessThanOrEqual(3);
    expect(a.variables.y.data).not.toEqual(b.variables.y.data);
  });

  test.each([
    [
      "shape",
      /move by 1 in MindSpore, and by 3 in PyTorch/,
      torch(torchRamp, "y = nn.MaxPool1d(3)(x)"),
      mindspore(mindsporeRamp, "y = nn.MaxPool1d(3)(x)"),
    ],
    [
      "values",
      /divides by 2 in the second, and by 3 in the first/,
      torch(torchRamp, "y = F.avg_pool1d(x, 3, 1, 1)"),
      torch(torchRamp, "y = F.avg_pool1d(x, 3, 1, 1, count_include_pad=False)"),
    ],
    [
      "dtype",
      /float64 in NumPy/,
      torch("y = torch.stack([torch.tensor([1]), torch.tensor([2.])])"),
      "import numpy as np\ny = np.stack([np.array([1]), np.array([2], 'float32')])",
    ],
    [
      "error",
      /In NumPy this raises ValueError/,
      torch("y = torch.ones(2, 1).squeeze(0)"),
      "import numpy as np\ny = np.ones((2, 1)).squeeze(0)",
    ],
    [
      "values",
      /In TensorFlow windows start one cell later/,
      torch("x = torch.randn(64, 256, 224, 224)", "y = F.max_pool2d(x, 3, 2, 1)"),
      "import tensorflow as tf\nx = tf.random.normal([64, 224, 224, 256])\ny = tf.nn.max_pool2d(x, 3, 2, 'SAME')",
    ],
    [
      "same",
      /no input was found/,
      torch("x = torch.randn(2, 3, 8, 6)", "y = F.avg_pool2d(x, 1, 2)"),
      "import tensorflow as tf\nx = tf.random.normal([2, 8, 6, 3])\ny = tf.nn.avg_pool2d(x, 1, 2, 'VALID')",
    ],
    [
      "same",
      /axes of size 1 remain/,
      torch("x = torch.randn(4, 3, 1, 1)", "y = x.squeeze()"),
      torch("x = torch.randn(4, 3, 1, 1)", "y = x.flatten(1)"),
    ],
    [
      "same",
      /keeps a last window/,
      "import torch.nn as nn\nnn.MaxPool1d(4, 2, 1)",
      "import torch.nn as nn\nnn.MaxPool1d(4, 2, 1, ceil_mode=True)",
    ],
  ])("says %s, because %s", async (verdict, reason, first, second) => {
    expect(await compare(first, second)).toMatchObject({ verdict, reason: expect.stringMatching(reason) });
  });

  test.each([
    ["a factor, at a size too large to compute", "64, 256, 224, 224", "y = x * 2", "y = x * 3"],
    ["a view, at a size too large to compute", "64, 256, 224, 224", "y = x.transpose(2, 3)", "y = x.flip(2)"],
    ["arithmetic on a random input", "1, 1, 8", "y = F.avg_pool1d(-x, 2)", "y = F.avg_pool1d(x, 2)"],
    ["a view of a random input", "1, 1, 8", "y = F.avg_pool1d(x.flip(2), 2)", "y = F.avg_pool1d(x, 2)"],
    ["results that are only printed", "1, 1, 8", "print(F.avg_pool1d(x, 2))", "print(F.max_pool1d(x, 2))"],
  ])("sees a difference in %s", async (_, shape, first, second) => {
    const input = `x = torch.randn(${shape})`;
    expect((await compare(torch(input, first), torch(input, second))).verdict).toBe("values");
  });

  test("gives no verdict where neither values nor a small input can", async () => {
    const large = (line) => torch("x = torch.randn(64, 256, 224, 224)", line);
    const last = "y = x[:, 255] * ";
    await expect(compare(large(`${last}2`), large(`${last}3`))).rejects.toMatchObject({
      rule: "compare/undecided",
    });
    expect((await compare(large(`${last}2`), large(`${last}2`))).verdict).toBe("same");
    expect((await compare(large("y = x.sum(3) / x.shape[3]"), large("y = x.mean(3)"))).verdict).toBe("same");
  });

  test.each([
    ["x * 2", "x * 3", "values"],
    ["x.transpose(2, 3)", "x.flip(2)", "values"],
    ["x[:, 254]", "x[:, 255]", "unknown"],
    ["x * 2", "x + 2", "values"],
    ["x / 2", "x * 0.5", "same"],
    ["x * x", "x + x", "values"],
  ])("judges the calls %s and %s, at a model's size, as %s", async (first, second, verdict) => {
    const source = torch("x = torch.randn(64, 256, 224, 224)", `a = ${first}`, `b = ${second}`);
    using session = await execute(source, { shapesOnly: true });
    const [a, b] = session.steps.slice(-2).map(({ call }) => call);
    expect((await sideBySide()).judge(a, b).verdict).toBe(verdict);
  });

  test("does not take tiny values for rounding", async () => {
    const tiny = (line) => torch("x = torch.tensor([1e-6, 2e-6])", line);
    expect((await compare(tiny("y = x * 2"), tiny("y = x * 3"))).verdict).toBe("values");
    expect((await compare(tiny("y = x * 1"), tiny("y = (x + 1) - 1"))).verdict).toBe("same");
  });

  test("finds no fault in an argument that is computed from the shape", async () => {
    const input = "x = torch.randn(2, 3, 4)";
    const { counterexample } = await compare(
      torch(input, "y = x.flatten(1)"),
      torch(input, "y = x.reshape(x.shape[0], -1)"),
    );
    expect(counterexample).toBeNull();
  });

  test("shrinks a large case and keeps its cause", async () => {
    const sources = [
      torch("x = torch.randn(8, 64, 112, 112)", "y = F.max_pool2d(x, 3, 2, 1)"),
      mindspore("x = ops.randn(8, 64, 112, 112)", "y = nn.MaxPool2d(3, 2, 'same')(x)"),
    ];
    const large = await compare(...sources, { shrink: true });
    const small = await compare(...large.counterexample);
    expect([small.verdict, small.note.rule]).toEqual([large.verdict, large.note.rule]);
    expect((await run(large.counterexample[0])).variables.x.data.length).toBeLessThanOrEqual(16);
  });

  test("never gives a gap of ours as a verdict", async () => {
    await expect(
      compare(torch("y = torch.fft.fft(torch.ones(2))"), torch("y = torch.ones(2)")),
    ).rejects.toMatchObject({ kind: "unmodelled" });
    await expect(
      compare(torch("y = torch.ones(2)"), torch("y = torch.ones(2)"), { variable: "z" }),
    ).rejects.toThrow(/No tensor is named z/);
  });
});

// `npm run oracle` runs ports in the real frameworks. Here, the program around the calls is checked.
describe("port", () => {
  const programs = {
    pooling: torch(torchRamp, "y, i = F.max_pool1d(x, 3, 2, 1, return_indices=True)"),
    scatter: torch(
      "src = torch.arange(1., 10).reshape(3, 3)",
      "y = torch.zeros(5, 5).scatter(1, torch.tensor([[0, 1]] * 3), src)",
    ),
    einsum: torch(
      "w = torch.randn(2, 2, 2, 2)",
      "x = torch.randn(2, 3, 2, 2, 2)",
      "y = torch.einsum('bkhw,bckhw->bchw', [w, x])",
    ),
    loop: torch(
      torchRamp,
      "first = x",
      "for k in (2, 3):",
      "    x = F.avg_pool1d(x, k, 1)",
      "parts = [x, first]",
      "x = x + 1",
    ),
    swap: torch("a = torch.ones(2)", "b = torch.zeros(3)", "a, b = b, a", "c = torch.cat([a, b])"),
    writes: torch("x = torch.zeros(2, 3)", "y = x.clone()", "x[0, 1:] = 5", "x += 1", "x.unsqueeze_(0)"),
    "a second name": torch("x = torch.zeros(3)", "y = x", "x.add_(1)", "z = y * 2"),
    "a view that changes nothing": torch("x = torch.ones(2)", "y = x.squeeze(0)", "x = x + 1", "z = y * 5"),
    "a result named like an argument": torch(
      "x = torch.zeros(1, 2)",
      "src = torch.tensor([[1., 2]])",
      "src = x.scatter(1, torch.tensor([[1, 0]]), src)",
    ),
    "names of builtins": torch(
      "float = torch.ones(1, 1, 4)",
      "node = str = F.pad(float, (1, 1), value=-1e39 * 1e300)",
      "y = str[..., 1:3] + 1",
      "print(f'y: {y}')",
    ),
    "a join with an empty part": torch(
      "y = torch.cat([torch.ones(3, 2), torch.zeros(3, 0, dtype=torch.bool)], 1)",
    ),
    module: torch(
      "class Net(nn.Module):",
      "    def forward(self, x):",
      "        return F.max_pool2d(x, 2).flatten(1)",
      "y = Net()(torch.randn(2, 1, 4, 4))",
    ),
  };
  const tensorsOf = ({ variables }) => Object.entries(variables).filter(([, value]) => value?.dtype);

  test.each(Object.keys(programs).flatMap((name) => FRAMEWORKS.map((target) => [name, target])))(
    "%s keeps its variables in %s",
    async (name, target) => {
      const { code, fidelity, notes } = await port(programs[name], target);
      expect(fidelity, notes.join()).not.toBe("none");
      const ported = await run(code);
      expect([ported.error, ported.guesses.filter(({ kind }) => kind === "import")], code).toEqual([
        null,
        [],
      ]);
      for (const [variable, { shape, data }] of tensorsOf(await run(programs[name]))) {
        expect(ported.variables[variable]?.shape, `${variable} in\n${code}`).toEqual(shape);
        expect(Array.from(ported.variables[variable].data, Number), `${variable} in\n${code}`).toEqual(
          Array.from(data, (value) => expect.closeTo(Number(value), 4)),
        );
      }
    },
  );

  test("is one call where one exists, and keeps names and comments", async () => {
    const { code, fidelity } = await port(
      torch(torchRamp, "# Thin it out.", "y = nn.MaxPool1d(3)(x)  # by three", "print(y.shape)"),
      "mindspore",
    );
    expect([fidelity, code]).toEqual([
      "exact",
      expect.stringContaining(
        "# Thin it out.\ny = nn.MaxPool1d(3, stride=3, pad_mode='pad')(x)  # by three\nprint(y.shape)\n",
      ),
    ]);
  });

  test("spells einsum out where the target has none on a CPU, or when asked", async () => {
    expect((await port(programs.einsum, "mindspore")).code).toContain("y = (w.unsqueeze(1) * x).sum(2)");
    expect((await port(programs.einsum, "paddle", { withoutEinsum: true })).code).toContain(
      "y = (w.unsqueeze(1) * x).sum(2)",
    );
    expect((await port(programs.einsum, "paddle")).code).toContain("paddle.einsum(");
  });

  test("states a condition only where the input meets it", async () => {
    const pool = (values) => torch(`x = torch.tensor([[[${values}]]])`, "y = F.max_pool1d(x, 2)");
    expect(await port(pool("1., 2, 3, 4"), "paddle")).toMatchObject({
      fidelity: "conditional",
      notes: expect.arrayContaining([expect.stringContaining("NaN")]),
    });
    const { code, notes } = await port(pool("1., float('nan'), 2, 3"), "paddle");
    expect(notes.join()).not.toContain("NaN");
    expect([...(await run(code)).variables.y.data]).toEqual([NaN, 3]);
  });

  test("promises nothing for an index that the source leaves unchecked", async () => {
    const read = (index) => `import paddle\ny = paddle.to_tensor([6.0, 8.0])[paddle.to_tensor([${index}])]`;
    expect((await port(read(1), "numpy")).notes.join()).toContain("in range");
    expect((await port(read(2), "numpy")).fidelity).toBe("none");
  });

  test("follows an index that spills into the next row", async () => {
    const source = [
      "import mindspore as ms",
      "y = ms.ops.tensor_scatter_update(ms.Tensor([[6.0], [8.0]]), ms.Tensor([[0, 1]]), ms.Tensor([3.0]))",
    ].join("\n");
    const { code } = await port(source, "numpy");
    expect((await run(code)).variables.y.data).toEqual((await run(source)).variables.y.data);
  });

  test("declines aliasing that the target lacks", async () => {
    const source = torch("x = torch.zeros(1, 3)", "y = x.squeeze()", "y[0] = 5");
    expect(await port(source, "jax")).toMatchObject({
      fidelity: "none",
      code: "",
      notes: [expect.stringContaining("shares its storage")],
    });
    expect([...(await run((await port(source, "numpy")).code)).variables.x.data]).toEqual([5, 0, 0]);
  });

  test("declines aliasing between tensors that are too large to hold", async () => {
    const source = torch("x = torch.zeros(64, 256, 224, 224)", "v = x[0]", "x += 1");
    expect((await port(source, "jax")).rules).toMatchObject([{ rule: "port/aliasing" }]);
    expect((await port(source, "numpy")).code).toContain("x[...] = x + 1.0");
  });

  test("declines scatters that would spoil each other in MindSpore", async () => {
    const scatter = (shape) =>
      `torch.zeros(${shape}).scatter(0, torch.zeros(${shape}).long(), torch.ones(${shape}))`;
    const lines = [`a = ${scatter("1, 2")}`, `b = ${scatter("1, 2, 2")}`];
    expect((await port(torch(...lines), "mindspore")).fidelity).not.toBe("none");
    expect((await port(torch(...lines.reverse()), "mindspore")).rules).toMatchObject([
      { rule: "port/scatter-after-scatter" },
    ]);
  });

  test("does not carry over what the real target refuses", async () => {
    const numpy = "import numpy as np\ny = np.broadcast_to(np.ones(1), 5)";
    expect((await port(numpy, "tensorflow")).code).toContain(", [5])");
    const power = torch("y = torch.tensor([9]) ** torch.tensor([-2])");
    expect((await port(power, "onnx")).code).not.toMatch(/'Pow'.*\n.*\[-2\], dtype=np\.int64/);
  });

  test("survives an adaptive pooling to no cells", async () => {
    const source = torch("y = F.adaptive_avg_pool2d(torch.ones(1, 1, 2, 2), (0, 1))");
    expect((await run((await port(source, "torch")).code)).variables.y.shape).toEqual([1, 1, 0, 1]);
  });

  test("keeps tensors in containers, and prints them from the target", async () => {
    const source = [
      "import numpy as np",
      "x = np.zeros(2, 'float32')",
      "held = {'a': [x], 'n': 1}",
      "held['a'].append(x + 2)",
      "x[0] = 7",
      "x = [x, x * 3]",
      "print(held, x[0].shape, sep='|', end='!')",
    ].join("\n");
    const { code } = await port(source, "jax");
    const [wanted, got] = [await run(source), await run(code)];
    expect([got.variables.held, got.variables.x], code).toEqual([wanted.variables.held, wanted.variables.x]);
    expect(got.stdout).toMatch(/^{'a': \[Array\(\[7., 0.\].*\|\(2,\)!$/);
  });

  test("draws a large input as the source did", async () => {
    const source = torch("x = torch.rand(100, 100)", "i = torch.randint(3, 9, (100, 100))");
    const { code } = await port(source, "paddle");
    expect(code).toMatch(/paddle\.rand\(.*\n.*paddle\.randint\(3, 9, /);
  });

  test("writes what a person would", async () => {
    const scatter = torch("y = torch.zeros(1, 2).scatter(1, torch.tensor([[1, 0]]), torch.ones(1, 2))");
    expect((await port(scatter, "numpy")).code).not.toContain(".copy()");
    expect((await port(torch(torchRamp, "y = F.avg_pool1d(x, 1, 2)"), "jax")).code).not.toContain("/ 1.0");
    expect((await port(torch(torchRamp, "y = x + x"), "onnx")).code).toContain(
      ".reshape(1, 1, 10)\nnode = onnx.helper.make_node('Add', ['a', 'b'], ['y'])\ny = ReferenceEvaluator(node)",
    );
  });

  test("keeps the comments inside a class, once", async () => {
    const source = torch(
      "class Net(nn.Module):",
      "    def __init__(self):",
      "        super().__init__()",
      "        self.pool = nn.MaxPool1d(2)  # halves",
      "    def forward(self, x):",
      "        # Shift first.",
      "        x = x + len('#')",
      "        return self.pool(x)  # the result",
      "y = Net()(Net()(torch.ones(1, 1, 4)))",
    );
    const { code } = await port(source, "paddle");
    expect(code.match(/#.*/g)).toEqual(["# Shift first.", "# halves", "# the result"]);
    expect(code).toMatch(/# the result\n.*MaxPool1D/);
  });

  test("writes a subscript as a subscript, at any size", async () => {
    const update = "import jax.numpy as jnp\nx = jnp.zeros((3, 4))\ny = x.at[0].set(1.)";
    expect((await port(update, "torch")).code).toContain("y = x.clone()\ny[0] = 1.0\n");
    const large = torch("x = torch.zeros(64, 256, 224, 224)", "x[0, 0] = 1");
    expect((await port(large, "jax")).code).toContain("x = x.at[0, 0].set(1.0)");
    expect((await port(large, "tensorflow")).fidelity).toBe("exact");
    expect((await port(programs.scatter, "numpy")).code).toContain("y[np.arange(3).reshape((3, 1)), ");
  });

  test("says that floats must fit the integer, and clamps those that do not", async () => {
    const cast = (values) =>
      `import jax.numpy as jnp\ny = jnp.array([${values}]) * 1\nz = y.astype(jnp.int8)`;
    const small = await port(cast("1.5, -2.5"), "torch");
    expect(small.code).toContain("z = y.to(torch.int8)");
    expect(small.rules.map(({ rule }) => rule)).toContain("port/if-floats-fit");
    const { code } = await port(cast("300., -300."), "torch");
    expect([...(await run(code)).variables.z.data]).toEqual([127, -128]);
  });

  test("checks the call that Python would make, and the cells that a window covers", async () => {
    const quotient = torch("y = torch.tensor([float('nan')]) / torch.tensor([0.])");
    expect((await port(quotient, "mindspore")).rules).toMatchObject([{ rule: "port/no-spelling" }]);
    const pool = torch(
      "x = torch.tensor([[[[-5, -4], [1, -4], [-2, 1]]]], dtype=torch.int32)",
      "y, i = F.max_pool2d(x, 3, padding=1, return_indices=True)",
    );
    const { code } = await port(pool, "tensorflow");
    expect([...(await run(code.replace("[-2, 1]", "[-2, 9]"))).variables.y.data]).toEqual([1]);
    const labels = torch("y = torch.utils.data.default_collate([1, 2])");
    expect((await port(labels, "paddle")).code).toContain("y = paddle.to_tensor([1, 2])");
  });

  test("does not rest on what the target leaves open", async () => {
    const write = (index) =>
      `import numpy as np\nx = np.zeros(3)\nx[np.array(${index})] = np.array([1., 2.])`;
    const rules = async (index) => (await port(write(index), "torch")).rules.map(({ rule }) => rule);
    expect(await rules("[0, 1]")).toContain("port/if-no-repeated-index");
    expect(await rules("[1, 1]")).not.toContain("port/if-no-repeated-index");
    expect([...(await run((await port(write("[1, 1]"), "torch")).code)).variables.x.data]).toEqual([0, 2, 0]);
  });

  test("works from shapes at a real model's size", async () => {
    const { code } = await port(
      torch("x = torch.randn(64, 256, 224, 224)", "y = F.max_pool2d(x, 3, 2, 1)"),
      "tensorflow",
    );
    expect(code).toMatch(/tf\.pad\(x, .*-inf.*\n.*MaxPool2D/);
  });
});
