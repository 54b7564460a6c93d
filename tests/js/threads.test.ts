import { execFileSync } from "node:child_process";
import { load } from "opscope";
import { afterEach, expect, test, vi } from "vitest";

afterEach(() => void vi.unstubAllGlobals());

test("threads give the same bits as one thread, also after memory has grown", async () => {
  const engines = [await load(), await load({ threads: 3 })];
  for (const [rows, terms, columns] of [
    [2, 3, 4],
    [131, 600, 77],
    [9001, 1100, 9],
  ]) {
    const [alone, shared] = engines.map((ops) => {
      const matrix = (shape: number[]) =>
        ops.tensor(
          Float32Array.from({ length: shape[0] * shape[1] }, (_, i) => 1 / ((i % 1013) - 500.5)),
          shape,
        );
      return ops.scope(() =>
        ops.torch.einsum("ij,jk->ik", matrix([rows, terms]), matrix([terms, columns])).data(),
      );
    });
    expect(Buffer.from(shared.buffer).equals(Buffer.from(alone.buffer))).toBe(true);
  }
});

test("a refusal leaves the threaded engine usable", async () => {
  const ops = await load({ threads: 2 });
  const x = ops.tensor([[1, 2, 3]]);
  expect(() => ops.torch.einsum("ij,jk->ik", x, ops.tensor([[1], [2]]))).toThrow(
    expect.objectContaining({ kind: "rejected" }),
  );
  expect(ops.torch.einsum("ij,ij->", x, x).tolist()).toBe(14);
});

test("Node exits by itself", () => {
  const program = `import("opscope").then(async ({ load }) => {
    const { torch } = await load({ threads: 2 });
    console.log(torch.einsum("ij,jk->ik", torch.ones(300, 300), torch.ones(300, 300)).data().at(-1));
  });`;
  expect(execFileSync(process.execPath, ["--eval", program], { encoding: "utf8", timeout: 60_000 })).toMatch(
    /300/,
  );
});

test("it does after a failed load too", () => {
  const wasmUrl = new URL("../../dist/engine/missing.wasm", import.meta.url);
  const program = `import("opscope")
    .then(({ load }) => load({ threads: 2, wasmUrl: ${JSON.stringify(wasmUrl)} }))
    .catch((error) => console.log(error.message));`;
  expect(
    execFileSync(process.execPath, ["--eval", program], { encoding: "utf8", stdio: "pipe", timeout: 60_000 }),
  ).toMatch(/missing\.wasm/);
});

test.each([0, -1, 1.5, NaN, 65])("%s threads are refused", async (threads) => {
  await expect(load({ threads })).rejects.toMatchObject({ rule: "api/thread-count" });
});

test("a page that is not isolated is told which headers it lacks", async () => {
  vi.stubGlobal("crossOriginIsolated", false);
  await expect(load({ threads: 2 })).rejects.toThrow(/Cross-Origin-Opener-Policy/);
});
