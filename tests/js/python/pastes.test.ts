import { readFileSync, readdirSync } from "node:fs";
import { readTensor, run } from "opscope/python";
import { describe, expect, test } from "vitest";
import { recordedSnippets } from "../../oracle/snippets/sources.js";

const examples = new URL("../../../examples/python/", import.meta.url);

/** Puts `first` before each top-level statement, and `rest` before the lines that continue one. */
const prompted = (source: string, first: (count: number) => string, rest: string) => {
  let count = 0;
  return source
    .trimEnd()
    .replace(/^.*$/gm, (line) => (/^(\s|except|$)/.test(line) ? rest : first(++count)) + line);
};
const outsideText = (source: string, change: (code: string) => string) =>
  source.replace(/(#.*|"[^"\n]*")|[^#"]+/g, (code, text) => text ?? change(code));
const BANNER =
  'Python 3.11.7 (main, Dec 15 2023, 18:12:31) [GCC 11.2.0] on linux\nType "help", "copyright", "credits" or "license" for more information.';

const UNTIDY: Record<string, (source: string) => string> = {
  "a code fence amid prose": (source) => `It doesn't work (why?):\n\n\`\`\`python\n${source}\`\`\`\nThanks!`,
  "prose and no fence": (source) =>
    `我的代码：\nI tried this:\n\n${source.replace(/^(?=.)/gm, "    ")}\nAny ideas?`,
  "an indented block": (source) => source.replace(/^(?=.)/gm, "    "),
  "tabs, CRLF and a byte order mark": (source) =>
    `\ufeff${source.replaceAll("    ", "\t").replaceAll("\n", "\r\n")}`,
  "non-breaking spaces": (source) => outsideText(source, (code) => code.replaceAll(" ", "\u00a0")),
  "full-width punctuation": (source) =>
    outsideText(source, (code) =>
      code.replace(/[(),:=]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0)),
    ),
  "curly quotes": (source) => source.replace(/"([^"\n]*)"/g, "“$1”"),
  "a notebook's prompts": (source) =>
    prompted(source.replace(/^x\.squeeze_/m, "_ = $&"), (count) => `In [${count}]: `, "   ...: "),
  "a terminal session": (source) =>
    `(base) user@host:~/work$ python\n${BANNER}\n${prompted(source.replace(/^x\.squeeze_/m, "_ = $&"), () => ">>> ", "... ")}\n>>> exit()\n(base) user@host:~/work$ `,
  "line numbers": (source) =>
    source
      .trimEnd()
      .split("\n")
      .map((line, at) => `${at + 1} ${line}`)
      .join("\n"),
  "the marks of a quotation": (source) => source.trimEnd().replace(/^/gm, "> "),
  "line numbers after the code": (source) =>
    source +
    source
      .split("\n")
      .map((_, at) => at + 1)
      .join("\n"),
  "a blog's header and footer": (source) => `python\n复制代码\n${source}————————————————\n版权声明：原创文章`,
  "a bug report's other blocks": (source) =>
    [
      "bash\npip install -U torch\npython repro.py\n",
      `python\n${source}`,
      "\nPyTorch version: 2.1.0+cu118\nOS: Ubuntu (x86_64)\n",
    ]
      .map((block) => `### Title\n\`\`\`${block}\`\`\`\n`)
      .join(""),
  "no imports": (source) => source.replace(/^(import|from) .*\n/gm, ""),
};

describe.each(readdirSync(examples).filter((name) => name.endsWith(".py")))(
  "the founding case %s",
  (name) => {
    const source = readFileSync(new URL(name, examples), "utf8");
    const real = recordedSnippets(name.replace(/.*_|\.py$/g, "")).find(
      (snippet) => snippet.source === source,
    );

    test.each(Object.keys(UNTIDY))("prints what the real framework does, pasted with %s", async (form) => {
      const { stdout, error } = await run(UNTIDY[form](source));
      expect({ stdout, error: error?.type ?? null }).toEqual({ stdout: real.stdout, error: real.error });
    });
  },
);

const guessOf = async (source: string, id: string, options = {}) =>
  (await run(source, options)).guesses.find((guess) => guess.id === id);

describe("what a paste leaves out", () => {
  test.each([
    ["y = nn.MaxPool1d(3)(x)", "torch"],
    ["y = nn.MaxPool1D(3)(x)", "paddle"],
    ["y = nn.MaxPool1d(3, pad_mode='same')(x)", "mindspore"],
    ["y = F.avg_pool1d(x, 3, exclusive=False)", "paddle"],
    ["y = layers.MaxPooling1D(pool_size=3)(x)", "tensorflow"],
  ])("%s is read as %s", async (source, framework) => {
    const { error, guesses, steps } = await run(source);
    expect(error).toBeNull();
    expect(guesses.find(({ id }) => id === "framework")?.value).toBe(framework);
    expect(steps.at(-1)?.framework).toBe(framework);
  });

  test("each guess can be changed", async () => {
    const source = "print(nn.MaxPool1d(3)(x).shape)";
    expect((await run(source)).stdout).toBe("torch.Size([1, 1, 3])\n");
    expect((await run(source, { framework: "mindspore" })).stdout).toBe("(1, 1, 8)\n");
    expect((await run(source, { guesses: { framework: "mindspore", "input:x": "2, 3, 4" } })).stdout).toBe(
      "(2, 3, 2)\n",
    );
    const other = await run(`x = ms.ops.ones((1, 1, 5))\n${source}`, {
      framework: "torch",
      guesses: { "import:nn": "mindspore.nn" },
    });
    expect(other.stdout).toBe("(1, 1, 3)\n");
  });

  test.each([
    "self.pool = nn.MaxPool2d(3, 2)",
    "nn.MaxPool2d(3, 2)",
    "`nn.MaxPool2d(3, 2)`",
    "    nn.MaxPool2d(3, 2),",
    "    def forward(self, x):\n        return F.max_pool2d(x, 3, 2)",
    "node = helper.make_node('MaxPool', ['x'], ['y'], kernel_shape=[3, 3], strides=[2, 2])",
    "(pool): MaxPool2d(kernel_size=3, stride=2, padding=0, dilation=1, ceil_mode=False)",
    "Net(\n  (conv): Conv2d(3, 8, kernel_size=(3, 3))\n  (1): MaxPool2d(kernel_size=3, stride=2)\n)",
    "(pool): MaxPool2d<kernel_size=3, stride=2, pad_mode=VALID>",
    "class Net(nn.Module):\n    def forward(self, x):\n        return F.max_pool2d(x, 3, 2)",
  ])("a layer with no input gets one: %s", async (source) => {
    const { error, variables, guesses } = await run(source);
    expect(error).toBeNull();
    expect(variables).toMatchObject({ x: { shape: [1, 1, 6, 6] }, y: { shape: [1, 1, 2, 2] } });
    expect(guesses.map(({ id }) => id)).toEqual(expect.arrayContaining(["framework", "input:x", "call:0"]));
  });

  test.each([
    ["y = torch.einsum('bkhw,bckhw->bchw', [W, X])", "W", "2, 3, 2, 3"],
    ["out = torch.scatter(input, 1, index, src)", "index", "3, 4"],
    ["        y = F.max_pool1d(x, 2)\n        return y.flatten(1)。", "x", "1, 1, 10"],
    ["y = x.squeeze(1)", "x", "2, 1, 2, 1, 2"],
    ["y = F.max_pool2d(x, 3)  # x: (2, 3, 9, 9)", "x", "2, 3, 9, 9"],
    ["torch.Size([2, 3, 9])\nnn.MaxPool1d(3)", "x", "2, 3, 9"],
    ["y = tf.nn.max_pool2d(x, 2, 2, 'SAME')", "x", "1, 6, 6, 1"],
  ])("%s gets a fitting %s", async (source, name, shape) => {
    expect((await run(source)).error).toBeNull();
    expect((await guessOf(source, `input:${name}`))?.value).toBe(shape);
  });

  test("a wrong argument is reported, and not hidden by another guess", async () => {
    expect((await run("y = F.max_pool1d(x, 3, padding=2)")).error).toMatchObject({
      kind: "rejected",
      type: "RuntimeError",
    });
  });

  test.each(["import torch\nprint(typo)", "import torch\nnn.MaxPool1d(size)", "print(a + b)"])(
    "a mistake stays one: %s",
    async (source) => {
      expect((await run(source)).error?.type).toBe("NameError");
    },
  );

  test("code for MindSpore 1.x says so, and runs as that version on request", async () => {
    const { source: current, stdout } = recordedSnippets("mindspore").find(({ source }) =>
      source.includes("ops.pad(ramp"),
    );
    const source = current.replaceAll("(1, 1)", "((0, 0), (0, 0), (1, 1))");
    expect((await run(source)).error?.kind).toBe("rejected");
    expect((await guessOf(source, "version"))?.alternatives).toContain("mindspore@1.10");
    expect(await run(source, { guesses: { version: "mindspore@1.10" } })).toMatchObject({
      stdout,
      error: null,
    });
    expect(await guessOf("import mindspore\nmindspore.ops.ones(2)", "version")).toBeUndefined();
  });

  test("devices are passed over, with a notice", async () => {
    const source =
      "import torch, os\nx = torch.ones(2, device='cuda:0').cuda().float().to(device, torch.int32)\nprint(x.cpu())";
    expect((await run(source)).stdout).toBe("tensor([1, 1], dtype=torch.int32)\n");
    expect((await guessOf(source, "device"))?.details).toEqual({ device: "cuda:0" });
  });

  test("one paste may use two frameworks", async () => {
    const { stdout } = await run(
      "import torch\nfrom torch import nn\nx = torch.ones(1, 1, 6)\nprint(nn.MaxPool1d(3)(x).shape)\n" +
        "from mindspore import Tensor, nn\nprint(nn.MaxPool1d(3)(Tensor(x.numpy())).shape)",
    );
    expect(stdout).toBe("torch.Size([1, 1, 2])\n(1, 1, 4)\n");
  });

  test.each([
    "RuntimeError: stack expects each tensor to be equal size, but got [3, 2, 3] at entry 0 and [3, 3, 4] at entry 1",
    'Traceback (most recent call last):\n  File "collate.py", line 55, in default_collate\n    return torch.stack(batch, 0, out=out)\nRuntimeError: stack expects each tensor to be equal size, but got [3, 2, 3] at entry 0 and [3, 3, 4] at entry 1',
    "stack expects each tensor to be equal size, but got [3, 2, 3] at entry 0 and [3, 3, 4] at entry 1",
    "loader = DataLoader(MyImages(), batch_size=2)\nRuntimeError: stack expects each tensor to be equal size, but got [3, 2, 3] at entry 0 and [3, 3, 4] at entry 1",
    "InvalidArgumentError: Shapes of all inputs must match: values[0].shape = [3,2,3] != values[1].shape = [3,3,4] [Op:Pack]",
  ])("a stack error is made to happen: %s", async (source) => {
    const { steps } = await run(source);
    expect(steps.at(-1)).toMatchObject({
      inputs: [{ shape: [3, 2, 3] }, { shape: [3, 3, 4] }],
      error: { kind: "rejected" },
    });
  });
});

describe("printed values", () => {
  const PRINTED = [
    "tensor([[[ 3., -5.,  1.]]])",
    "tensor([[[ 3.0000e+00, -5.0000e+00,  1.0000e+00]]], device='cuda:0',\n       grad_fn=<AddBackward0>)",
    "array([[[ 3., -5.,  1.]]], dtype=float32)",
    "Array([[[ 3., -5.,  1.]]], dtype=float32, weak_type=True)",
    "[[[ 3. -5.  1.]]]",
    "tf.Tensor([[[ 3. -5.  1.]]], shape=(1, 1, 3), dtype=float32)",
    "<tf.Tensor: shape=(1, 1, 3), dtype=float32, numpy=\narray([[[ 3., -5.,  1.]]], dtype=float32)>",
    "Tensor(shape=[1, 1, 3], dtype=float32, place=Place(gpu:0), stop_gradient=True,\n       [[[ 3., -5.,  1.]]])",
    "Tensor(shape=[1, 1, 3], dtype=Float32, value=\n[[[ 3.00000000e+00, -5.00000000e+00,  1.00000000e+00]]])",
  ];

  test.each(PRINTED)("%s is read alone and as code", async (text) => {
    const tensor = { shape: [1, 1, 3], dtype: "float32" };
    expect(readTensor(text)).toEqual({ ...tensor, data: [3, -5, 1] });
    for (const source of [`x = ${text}`, text]) {
      expect(await run(source)).toMatchObject({
        error: null,
        variables: { x: { ...tensor, data: new Float32Array([3, -5, 1]) } },
      });
    }
  });

  test("a shape alone becomes a tensor of that shape", async () => {
    expect((await run("torch.Size([2, 1, 3])")).variables).toMatchObject({ x: { shape: [2, 1, 3] } });
  });

  test("a printed tensor feeds a printed layer", async () => {
    const { variables } = await run("[[[1. 4. 2. 3.]]]\n(pool): MaxPool1d(kernel_size=2, stride=2)");
    expect(variables.y).toMatchObject({ data: new Float32Array([4, 3]) });
  });

  test.each([
    ["print(0)\n[print(i) for i in (1, 2)]\n-1 and print(3)", "0\n1\n2\n3\n"],
    ["d = {}\ndef show():\n    print(d)\nprint(0)\n0\nd['k'] = 1\nprint(0)\n0\nshow()", "0\n0\n{'k': 1}\n"],
    ["import torch\nprint('''\nsome words\n```\n$ ls''')", "\nsome words\n```\n$ ls\n"],
    ["array = list\nprint(array([1]))", "[1]\n"],
  ])("code that only looks like output or markup is run: %j", async (source, stdout) => {
    expect(await run(source)).toMatchObject({ stdout, error: null });
  });

  test("Python's own lists stay as they are", async () => {
    expect((await run("a = [1 -2]\nb = [[1], [2]][0]\nprint(a, b, '[1 2]')")).stdout).toBe(
      "[-1] [1] [1 2]\n",
    );
  });

  test.each(["", "tensor([1, 2", "[[1 2] [3]]", "[1 2 ... 9]", "[[1], 2]", "[1,, 2]", "[1] x"])(
    "%j is no tensor",
    (text) => {
      expect(readTensor(text)).toBeNull();
    },
  );
});

describe("output that came with the paste", () => {
  const code = "import torch\nx = torch.tensor([[1., 2.], [3., 4.]]) / 3\n";
  const verdicts = async (source: string) => (await run(source)).claims.map(({ verdict }) => verdict);

  test.each([
    ["print(x)\n# tensor([[0.3333, 0.6667],\n#         [1.0000, 1.3333]])", ["same"]],
    ["print(x)\n# Out:\n# [[0.33 0.67]\n#  [1.   1.33]]\n# Step 2 follows", ["same"]],
    ["print(x)\n# [[0.33 0.67 1. 1.33]]", ["differs"]],
    ["print(x[0])  # tensor([0.3333, 0.7667])", ["differs"]],
    ["print(x.shape)  # (2, 2)\nprint(x.dim())  # 3", ["same", "differs"]],
    ["print(x)  # shape (2, 2)", ["same"]],
    ["print(tf.ones([2, 1]))\ntf.Tensor(\n[[1.]\n [1.]], shape=(2, 1), dtype=float32)", ["same"]],
    ["print('x:', x[0])\nx: tensor([0.3333, 0.5000])", ["differs"]],
    ["def main():\n    print(x[0])  # tensor([1., 2.])\nmain()", ["differs"]],
    ["print(x)  # 2 rows of thirds", []],
    ["print(x[:1].shape)\nprint(x.shape)  # (1, 2)", ["differs"]],
    ["print(x[1])\n'''\n输出：\ntensor([1.0000, 1.3333])\n'''", ["same"]],
    [
      `y = x.view(3)\n${"-".repeat(75)}\nRuntimeError      Traceback (most recent call last)\nCell In[3], line 3\n----> 3 y = x.view(3)\n\nRuntimeError: shape '[3]' is invalid`,
      ["same"],
    ],
    ["print(x.shape)\nprint(x[1])\n\nOutput:\ntorch.Size([2, 2])\ntensor([1.0000, 1.3333])", ["same"]],
    ["print(x[1])\ntensor([1.0000, 2.0000])\nprint(x.shape)\ntorch.Size([2, 2])", ["differs", "same"]],
    [
      "print(torch.rand(2))\n# tensor([0.9, 0.9])\nprint(torch.rand(2))\n# tensor([0.9])",
      ["random", "differs"],
    ],
    [
      "x.view(3)\nTraceback (most recent call last):\n  File \"a.py\", line 3\nRuntimeError: shape '[3]' is invalid",
      ["same"],
    ],
    ["x.view(4)\nTraceback (most recent call last):\nRuntimeError: shape '[4]' is invalid", ["differs"]],
  ])("%j", async (rest, expected) => {
    expect(await verdicts(code + rest)).toEqual(expected);
  });

  test("a session goes on after an error that it shows", async () => {
    const source =
      ">>> [][0]\nTraceback (most recent call last):\nIndexError: list index out of range\n>>> for i in (1, 2):\n...     i\n...\n1\n2";
    expect(await run(source)).toMatchObject({
      stdout: "1\n2\n",
      error: { line: 1 },
      claims: [{ verdict: "same" }, { verdict: "same" }],
    });
  });

  test("a debugger's prompt is one too, and what a magic prints is no claim", async () => {
    expect(await verdicts("(Pdb) 1 + 1\n2")).toEqual(["same"]);
    expect(await verdicts("In [1]: 2\nOut[1]: 2\nIn [2]: %timeit 2\n1.2 ns ± 0.1 ns per loop")).toEqual([
      "same",
    ]);
  });

  test("a session echoes bare expressions, and its output is checked", async () => {
    const source =
      ">>> x = torch.zeros(2, 1, 2)\n>>> x.size()\ntorch.Size([2, 1, 2])\n>>> x.squeeze(0).size()\ntorch.Size([1, 2])\n>>> None";
    const { stdout, claims } = await run(source);
    expect(stdout).toBe("torch.Size([2, 1, 2])\ntorch.Size([2, 1, 2])\n");
    expect(claims.map(({ verdict, span }) => [verdict, source.slice(span.from, span.to)])).toEqual([
      ["same", "torch.Size([2, 1, 2])"],
      ["differs", "torch.Size([1, 2])"],
    ]);
  });
});
