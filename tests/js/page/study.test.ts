import { inspect, loadFull } from "opscope/inspect";
import { expect, test } from "vitest";
import { coordinatesOf } from "../../../web/src/box.js";
import { caseOf } from "../../../web/src/gallery/trap.js";
import { patterned, withInput } from "../../../web/src/state/python.js";
import { PATTERNS, withArgument } from "../../../web/src/state/snippet.js";
import { service } from "../../../web/src/worker/service.js";

async function study(source, columns = ["torch"]) {
  const { scene } = await service.analyse({ ...caseOf({ source, columns }), slices: {}, language: "en" });
  return scene.comparison;
}

const TORCH = "import torch\nimport torch.nn.functional as F\nx = torch.tensor([[3., 6., 9.]])\n";

test.each([
  ["y = F.avg_pool1d(x, 3, 1, 1)", 0, "y[0,0] = (pad + 3 + 6) / 3 = 3"],
  ["y = F.avg_pool1d(x, 3, 1, 1, count_include_pad=False)", 0, "y[0,0] = (3 + 6) / 2 = 4.5"],
  ["y = F.max_pool1d(x, 2, ceil_mode=True)", 1, "y[0,1] = max(9, ∅) = 9"],
  ["y = x.gather(1, torch.tensor([[2]]))", 0, "y[0,0] = x[0,2] = 9"],
  ["y = x.scatter(1, torch.tensor([[1, 1]]), -x)", 1, "y[0,1] = last(−3, −6) = −6"],
  ["x.scatter_add_(1, torch.tensor([[1, 1]]), torch.ones(1, 2))", 1, "x[0,1] = 6 + 1 + 1 = 8"],
  ["x[0, 1:] = torch.tensor([7., 8.])", 2, "x[0,2] = t1[1] = 8"],
  ['y = torch.einsum("ij,ij->i", x, -x)', 0, "y[0] = 3×(−3) + 6×(−6) + 9×(−9) = −126"],
])("%s spells out its arithmetic", async (line, cell, arithmetic) => {
  const [pane] = (await study(TORCH + line)).columns[0].picture.outputs;
  expect(service.light({ key: pane.key, at: coordinatesOf(pane, cell) })[0].arithmetic).toBe(arithmetic);
});

test.each([
  ["y = F.max_pool1d(x, 2)", "stride", "y = F.max_pool1d(x, 2, stride=1)"],
  ["y = F.max_pool1d(x, kernel_size = 2,)", "kernel_size", "y = F.max_pool1d(x, kernel_size = 1,)"],
  ["p = torch.nn.MaxPool1d(2, 2)\ny = p(x)", "stride", "p = torch.nn.MaxPool1d(2, 1)\ny = p(x)"],
  ["y = x.squeeze()", "dim", "y = x.squeeze(dim=1)"],
])("a control edits %j", async (line, name, edited) => {
  const { controls } = await study(TORCH + line);
  expect(
    withArgument(
      TORCH + line,
      controls.find((control) => control.name === name),
      "1",
    ),
  ).toBe(TORCH + edited);
});

test.each([
  `${TORCH}y = x.squeeze(0)`,
  "import mindspore as ms\nx = ms.ops.ones((1, 2))\ny = ms.ops.squeeze(x, 0)",
  "import paddle\nx = paddle.ones([1, 2])\ny = paddle.squeeze(x, 0)",
  "import numpy\nx = numpy.ones((1, 2))\ny = numpy.squeeze(x, 0)",
  "import tensorflow as tf\nx = tf.ones((1, 2))\ny = tf.squeeze(x, 0)",
  "from jax import numpy as jnp\nx = jnp.ones((1, 2))\ny = jnp.squeeze(x, 0)",
  "y = torch.squeeze(x, 0)",
  ">>> import torch\n>>> x = torch.ones(1, 2)\n>>> x.squeeze(0)\ntensor([1., 1.])",
  "nn.MaxPool1d(2)",
])("the input of %j can be refilled", async (source) => {
  const { inputs, columns } = await study(source);
  for (const pattern of PATTERNS) {
    const refilled = await study(
      withInput(source, inputs[0], (np) => patterned(np, pattern, [1, 2, 5], "float32")),
    );
    const { framework, problem, picture } = refilled.columns[0];
    expect([framework, problem, picture.inputs[0].shape]).toEqual([columns[0].framework, null, [1, 2, 5]]);
  }
});

test("an average that JAX spells as a sum and a division is drawn divided", async () => {
  const { columns } = await study(`${TORCH}y = F.avg_pool1d(x[None], 2, 1)`, ["jax"]);
  expect([columns[1].verdict, ...columns[1].picture.outputs[0].values]).toEqual(["same", 4.5, 7.5]);
  expect(service.light({ key: "output0", at: [0] })[1].arithmetic).toBe("y[0,0,0] = (3 + 6) / 2 = 4.5");
  expect([...service.result(1).data]).toEqual([4.5, 7.5]);
});

test("a snippet opens at the first step that differs", async () => {
  const source = `${TORCH}a = F.max_pool1d(x[None], 1)\nb = F.avg_pool1d(a, 3, 1, 1)\ny = b.squeeze(0)`;
  expect((await study(source, ["paddle"])).columns[0].code).toBe("b = F.avg_pool1d(a, 3, 1, 1)");
});

test("a new case frees the one before it", async () => {
  const inspector = inspect(await loadFull());
  const live = [];
  for (let i = 0; i < 3; i++) {
    const { columns } = await study(`${TORCH}y = F.avg_pool1d(x, 3, 1, 1)`, [
      "mindspore",
      "paddle",
      { framework: "jax", code: "y = x[0]" },
    ]);
    columns.forEach((_, column) => service.advise(column));
    live.push(inspector.liveBytes());
  }
  expect(live[2]).toBe(live[1]);
});
