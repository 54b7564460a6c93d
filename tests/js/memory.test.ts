import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { load } from "opscope";
import { inspect } from "opscope/inspect";
import { expect, test } from "vitest";

async function fresh() {
  const ops = await load();
  const { liveBytes, liveTensors } = inspect(ops);
  return { ops, live: () => [liveBytes(), liveTensors()] };
}

test(
  "a million mixed calls, failing ones among them, leave nothing behind",
  { timeout: 120_000 },
  async () => {
    const { ops, live } = await fresh();
    const x = ops.torch.randn(1, 2, 10);
    const index = ops.tensor(
      [
        [
          [0, 1],
          [1, 9],
        ],
      ],
      null,
      "int64",
    );
    const calls = [
      (i) => ops.torch.nn.functional.max_pool1d(x, 1 + (i % 4)),
      (i) => ops.paddle.nn.functional.avg_pool1d(x, 2, 1 + (i % 3)),
      () => ops.torch.gather(x, 2, index),
      () => ops.numpy.einsum("bij,bkj->ik", x, x),
      () => ops.mindspore.ops.squeeze(x),
      () => ops.tensorflow.stack([x, x]),
      () => ops.jax.numpy.add(x, 1),
    ];
    const failing = [
      () => ops.torch.gather(x, 1, index),
      () => ops.numpy.squeeze(x, 1),
      () => ops.torch.stack([x, index]),
    ];
    const before = live();
    let failures = 0;
    for (let i = 0; i < 1_000_000; i++) {
      try {
        (i % 100 === 0 ? failing[(i / 100) % failing.length] : calls[i % calls.length])(i).dispose();
      } catch {
        failures++;
      }
    }
    expect([failures, live()]).toEqual([10_000, before]);
  },
);

test("a scope keeps what it returns, and frees the rest even when it throws", async () => {
  const { ops, live } = await fresh();
  const kept = ops.scope(() => ({
    inner: [ops.scope(() => ops.torch.squeeze(ops.torch.ones(1, 4)))],
    dropped: ops.torch.ones(9).shape,
  }));
  expect([kept.inner[0].tolist(), live()]).toEqual([
    [1, 1, 1, 1],
    [16, 1],
  ]);
  expect(() => ops.scope(() => ops.torch.squeeze(ops.torch.ones(2), 5))).toThrow(/out of range/);
  expect(() => ops.scope(async () => ops.torch.ones(2))).toThrow(/synchronous/);
  expect(live()).toEqual([16, 1]);
});

test("a scope may return an object graph of any depth and sharing", async () => {
  const { ops } = await fresh();
  let graph = ops.scope(() =>
    Array.from({ length: 50_000 }).reduce((inner) => [inner, inner], ops.torch.ones(1)),
  );
  while (Array.isArray(graph)) [graph] = graph;
  expect(graph.tolist()).toEqual([1]);
});

test("a disposed tensor, and one from another instance, name the remedy", async () => {
  const [{ ops }, other] = [await fresh(), await load()];
  const x = ops.torch.ones(2);
  expect(() => other.torch.squeeze(x)).toThrow(/another load\(\)\. Copy it over/);
  x.dispose();
  x.dispose();
  expect(() => x.shape).toThrow(/disposed.*return it from the scope/);
  expect(() => ops.torch.squeeze(x)).toThrow(/disposed/);
});

test("memory may grow during a call", async () => {
  const { ops } = await fresh();
  const padded = ops.torch.nn.functional.pad(ops.tensor([1, 2]), [0, 2 ** 25], { value: 7 });
  const data = padded.data();
  expect([padded.shape, data[1], data.at(-1)]).toEqual([[2 ** 25 + 2], 2, 7]);
  expect(ops.tensor(Array.from({ length: 300_000 }, (_, i) => i)).data()[299_999]).toBe(299_999);
});

test("running out of memory names the remedy, and the remedy works", async () => {
  const { ops, live } = await fresh();
  const large = () => ops.torch.zeros(2 ** 27 + 1);
  const held = [large(), large()];
  expect(large).toThrow(/Out of memory.*Dispose/);
  held.pop().dispose();
  expect([large().shape, live()[1]]).toEqual([[2 ** 27 + 1], 2]);
});

test("garbage collection frees a tensor that nobody disposed", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const { ops, live } = await fresh();
  const kept = ops.torch.ones(1);
  for (let i = 0; i < 3000; i++) ops.torch.ones(8);
  for (let round = 0; round < 50 && live()[1] > 1; round++) {
    await setTimeout(10);
    collect();
  }
  expect([kept.tolist(), live()]).toEqual([[1], [4, 1]]);
});
