// Times run, compare and port on snippets of each family, at a usual size and at a real model's.
import { compare, execute, port, run, sideBySide } from "../../dist/python/index.js";
import { publish } from "./shared.js";
import { median } from "./timing.js";

const TARGETS = ["mindspore", "paddle", "numpy", "tensorflow", "jax", "onnx"];
const ROUNDS = 15;
const torch = (body) => `import torch\nimport torch.nn.functional as F\n${body}\n`;

const snippets = {
  pooling: torch("x = torch.randn(1, 2, 6, 6)\ny = F.max_pool2d(x, 3, 2, 1)"),
  scatter: torch(
    "src = torch.randn(3, 3)\ny = torch.zeros(5, 5).scatter(1, torch.tensor([[0, 1]] * 3), src)",
  ),
  squeeze: torch("x = torch.randn(2, 1, 2, 1, 2)\ny = x.squeeze(0)"),
  einsum: torch(
    "w = torch.randn(2, 2, 2, 2)\nx = torch.randn(2, 3, 2, 2, 2)\ny = torch.einsum('bkhw,bckhw->bchw', w, x)",
  ),
  collate: torch("a = torch.randn(3, 2)\nb = torch.randn(1, 2)\ny = torch.nn.utils.rnn.pad_sequence([a, b])"),
  "pooling, 64×256×224×224": torch("x = torch.randn(64, 256, 224, 224)\ny = F.max_pool2d(x, 3, 2, 1)"),
};

async function timeOf(action) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  return Number(median(times).toFixed(1));
}

const side = await sideBySide();

/** What the playground does for one edit: run it, judge it in the six other frameworks, and port it to one. */
async function everything(source) {
  using session = await execute(source, { shapesOnly: true });
  for (const target of TARGETS) side.naive(session.steps.at(-1).call, target)?.dispose();
  await port(source, "paddle");
}

const rows = {};
for (const [name, source] of Object.entries(snippets)) {
  const ported = (await port(source, "paddle")).code;
  rows[name] = {
    run: await timeOf(() => run(source, { shapesOnly: true })),
    "run, compare in 7, port": await timeOf(() => everything(source)),
    "port to all 6": await timeOf(async () => {
      for (const target of TARGETS) await port(source, target);
    }),
    "counterexample search": await timeOf(() => compare(source, ported)),
  };
}
console.log("Python snippets: median milliseconds");
publish("python", rows);
