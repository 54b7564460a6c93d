import { spawnSync } from "node:child_process";
import * as fc from "fast-check";
import { load, OpscopeError } from "opscope";
import { inspect, loadFull } from "opscope/inspect";
import { describe, expect, test } from "vitest";

const ops = await load();
const ramp = (...shape) =>
  ops.tensor(
    Float32Array.from({ length: shape.reduce((a, b) => a * b, 1) }, (_, i) => i + 1),
    shape,
  );

function failure(action) {
  try {
    action();
  } catch (error) {
    expect(error).toBeInstanceOf(OpscopeError);
    return error;
  }
  throw new Error("Nothing was thrown.");
}

describe("tensors", () => {
  test.each([
    [Uint8Array, "uint8"],
    [Int8Array, "int8"],
    [Int16Array, "int16"],
    [Int32Array, "int32"],
    [Float32Array, "float32"],
    [Float64Array, "float64"],
  ])("a typed array keeps its dtype, and comes back as a copy (%#)", (ArrayType, dtype) => {
    const data = ArrayType.of(9, 1, 2, 3, 4).subarray(1);
    const x = ops.tensor(data, [2, 2]);
    data.fill(0);
    x.data().fill(0);
    expect([x.dtype, x.shape, x.strides, x.data()]).toEqual([
      dtype,
      [2, 2],
      [2, 1],
      ArrayType.of(1, 2, 3, 4),
    ]);
  });

  test("int64 stays exact", () => {
    const values = [-(2n ** 63n), 2n ** 53n + 1n, 3n];
    expect(ops.tensor(BigInt64Array.from(values)).tolist()).toEqual([values[0], values[1], 3]);
    expect(ops.tensor(values, null, "int64").data()).toEqual(BigInt64Array.from(values));
  });

  test("float16 rounds as JavaScript's own does", async () => {
    await fc.assert(
      fc.property(
        fc.array(
          fc.oneof(fc.double(), fc.double({ min: -7e4, max: 7e4 }), fc.double({ min: -1e-4, max: 1e-4 })),
        ),
        (values) => {
          expect(ops.tensor(Float64Array.from(values), null, "float16").tolist()).toEqual(
            values.map(Math.f16round),
          );
        },
      ),
      { seed: 1 },
    );
  });

  test("nested numbers become float32, or int64 where an index is expected", () => {
    const picked = ops.torch.gather(
      [
        [1, 2],
        [3, 4],
      ],
      1,
      [[1], [0]],
    );
    expect([picked.dtype, picked.tolist()]).toEqual(["float32", [[2], [3]]]);
    expect(ops.torch.tensor([1, 2]).dtype).toBe("int64");
  });

  test("a view shares its storage, and squeeze_ works in place", () => {
    const x = ramp(2, 1, 2, 1, 2);
    ops.torch.squeeze(x).fill_(7);
    expect(x.data()).toEqual(new Float32Array(8).fill(7));
    expect(x.squeeze_(1)).toBe(x);
    expect(x.shape).toEqual([2, 2, 1, 2]);
  });

  test.each([
    [() => ops.tensor([[1], [2, 3]]), "literal/ragged"],
    [() => ops.tensor(new Float32Array(5), [2, 3]), "reshape/size"],
    [() => ops.tensor(new Float32Array(4), [2, 2.5]), "argument/type"],
    [() => ops.tensor(["1"]), "literal/not-a-number"],
    [() => ops.tensor([300], null, "uint8"), "opscope/does-not-fit"],
    [() => ops.torch.squeeze(new Float32Array(2)), "api/typed-array"],
    [() => ops.torch.squeeze(() => 1), "api/no-python-value"],
  ])("bad data is named (%#)", (action, rule) => {
    expect(failure(action).rule).toBe(rule);
  });
});

describe("outcomes", () => {
  const vast = (value) => ops.torch.Tensor.expand(ops.torch.tensor([value]), 2 ** 40);

  test.each([
    ["rejected", "TypeError", () => ops.torch.nn.MaxPool1d(3, { strides: 2 })],
    ["rejected", "IndexError", () => ops.torch.squeeze(ramp(2), 3)],
    ["absent", "AttributeError", () => ops.numpy.unsqueeze(ramp(2), 0)],
    ["absent", "", () => ops.framework("caffe")],
    ["unmodelled", "", () => ops.torch.nn.Conv2d(1, 1, 1)],
    ["unmodelled", "", () => ops.torch.linalg.svd(ramp(2, 2))],
    ["limit", "", () => ops.torch.zeros(2 ** 20, 2 ** 20)],
    ["limit", "", () => ops.torch.zeros(2 ** 32, 2 ** 32, 2)],
    ["limit", "", () => ops.torch.zeros(new Array(17).fill(1))],
    ["limit", "", () => ops.torch.nn.functional.pad(ramp(2), [2 ** 40, 0])],
    ["limit", "", () => ops.torch.zeros(2 ** 40, 0).tolist()],
    ["limit", "", () => ops.torch.Tensor.__getitem__(vast(1), vast(false))],
  ])("%s %s (%#)", (kind, type, action) => {
    expect(failure(action)).toMatchObject({ kind, type });
    expect(ramp(2).tolist()).toEqual([1, 2]);
  });

  test("a message names the call and the values", () => {
    const { message, details } = failure(() => ops.torch.stack([ramp(3, 2, 3), ramp(3, 3, 4)]));
    expect(message).toMatch(/^torch\.stack: .*\(3, 2, 3\).*\(3, 3, 4\)/);
    expect(details).toMatchObject({ first: [3, 2, 3], other: [3, 3, 4] });
  });

  test("arguments that contain themselves are refused", () => {
    const loop = [];
    loop.push(loop);
    expect(failure(() => ops.tensor(loop)).kind).toBe("limit");
  });

  test("a getter that calls back in cannot garble the call", () => {
    const x = ramp(1, 2);
    const keywords = {
      get dim() {
        return x.shape.length - 2;
      },
    };
    expect(failure(() => ops.torch.squeeze(x, keywords)).rule).toBe("api/reentered");
  });

  test("a failed write in place leaves its target as it was", () => {
    const x = ramp(3);
    expect(failure(() => ops.torch.Tensor.scatter_(x, 0, [0, 5], [8, 9])).kind).toBe("rejected");
    expect(x.tolist()).toEqual([1, 2, 3]);
  });

  test("a repeated call follows its tensors' layout, not the last call's", () => {
    const x = ramp(2, 2);
    const flat = (tensor) => ops.torch.flatten(tensor).tolist();
    expect([flat(x), flat(ops.torch.t(x)), flat(x)]).toEqual([
      [1, 2, 3, 4],
      [1, 3, 2, 4],
      [1, 2, 3, 4],
    ]);
  });
});

describe("inspection", async () => {
  const full = await loadFull();
  const inspector = inspect(full);

  test("a window's trace has its padding, its winner and its divisor", () => {
    const x = full.tensor([3, 6, 9, 12], [1, 1, 4]);
    const roles = (name) => {
      using explanation = inspector.explain({ framework: "torch", name, args: [x, 3, 1, 1] });
      const { id } = explanation.program.nodes.find(({ op }) => op === "window");
      const { sources, divisor } = explanation.trace(id, 0);
      return [sources.map(({ role }) => role), divisor, explanation.reach(0, 3, id)];
    };
    expect(roles("nn.functional.max_pool1d")).toEqual([["padding", "used", "winner"], null, [2, 3]]);
    expect(roles("nn.functional.avg_pool1d")).toEqual([["padding", "used", "used"], 3, [2, 3]]);
  });

  test("a model-sized call is answered from shapes", () => {
    const before = inspector.liveBytes();
    const y = full.torch.nn.functional.max_pool2d(inspector.shapeOnly([64, 256, 224, 224]), 3, 2, 1);
    expect([y.shape, inspector.hasValues(y), inspector.liveBytes()]).toEqual([
      [64, 256, 112, 112],
      false,
      before,
    ]);
  });

  test("the best contraction order stands beside the framework's", () => {
    const operands = [
      [600, 600],
      [600, 600],
      [600, 8],
    ].map((shape) => inspector.shapeOnly(shape));
    using explanation = inspector.explain({
      framework: "torch",
      name: "einsum",
      args: ["ij,jk,kl->il", ...operands],
    });
    const { best } = explanation.plans(explanation.program.nodes.find(({ op }) => op === "contract").id);
    expect(best.steps.map(({ equation }) => equation)).toEqual(["jk,kl->jl", "ij,jl->il"]);
    expect([best.flops, best.largestIntermediate]).toEqual([2 * 2 * 600 * 600 * 8, 600 * 8]);
  });
});

test("a load that fails can be caught, and the next one works", () => {
  const program = `import { load } from "opscope";
    for (const wasmUrl of ["missing.wasm", "package.json"])
      await load({ wasmUrl }).catch((error) => console.log(error.message));
    console.log((await load()).tensor([7]).tolist());`;
  const { status, stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", program], {
    encoding: "utf8",
  });
  expect(stdout).toMatch(/missing\.wasm.*\n.*CompileError.*\n\[ 7 \]/);
  expect(status).toBe(0);
});
