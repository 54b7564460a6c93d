// The work that is timed. Seed 0 gives round shapes; any other moves each large size by up to a ninth.
import { randomNumbers, range, sizeOf } from "./data.js";

const floats = (...shapes) => shapes.map((shape) => ({ shape }));

function pool(id, shape, { reduce = "max", size, stride = size, pad = 0, adaptive = false, ...rest }) {
  const result = shape.map((length, axis) =>
    axis < 2 ? length : Math.floor((length + 2 * pad - size) / stride) + 1,
  );
  const pooling = { reduce, size, stride, pad, adaptive, ...rest };
  return { id, family: "pooling", kind: "pool", operands: floats(shape), result, ...pooling };
}

function poolingRows(near) {
  const image = () => [4, near(64), near(112), near(112)];
  const half = () => [4, near(64), near(56), near(56)];
  const small = () => [2, near(512), near(20), near(20)];
  const signal = () => [16, near(64), near(4000)];
  const volume = () => [1, near(32), near(16), near(56), near(56)];
  const threeByTwo = { size: 3, stride: 2, pad: 1 };
  const mean = { reduce: "mean" };
  // No peer has adaptive pooling, so the sizes divide and they run the plain pooling that it then equals.
  const adaptive = (id, leading, counts, size, options) =>
    pool(id, [...leading, ...counts.map((count) => count * size)], { size, adaptive: true, ...options });
  return [
    pool("max 2-D k2 s2", image(), { size: 2 }),
    pool("max 2-D k3 s2 p1", image(), threeByTwo),
    pool("max 2-D k3 s1 p1", half(), { size: 3, stride: 1, pad: 1 }),
    pool("max 2-D k13 s1 p6", small(), { size: 13, stride: 1, pad: 6, target: 4 }),
    pool("max 1-D k3 s2", signal(), { size: 3, stride: 2 }),
    pool("max 1-D k51 s1 p25", [4, near(32), near(2000)], { size: 51, stride: 1, pad: 25, target: 4 }),
    pool("max 3-D k3 s2 p1", volume(), { ...threeByTwo, target: 4 }),
    pool("max 2-D k3 s2 p1, channels last", image(), { ...threeByTwo, channelsLast: true }),
    pool("max 2-D k13 s1 p6, channels last", small(), {
      size: 13,
      stride: 1,
      pad: 6,
      channelsLast: true,
      target: 4,
    }),
    pool("max 2-D k3 s2 p1, indices", half(), { ...threeByTwo, indices: true }),
    pool("mean 2-D k2 s2", image(), { ...mean, size: 2 }),
    pool("mean 2-D k3 s1 p1, channels last", half(), {
      ...mean,
      size: 3,
      stride: 1,
      pad: 1,
      channelsLast: true,
    }),
    pool("mean 1-D k25 s1", [4, near(32), near(2000)], { ...mean, size: 25, stride: 1, target: 4 }),
    pool("mean 3-D k2 s2", volume(), { ...mean, size: 2, target: 4 }),
    adaptive("adaptive mean 2-D to 1", [16, near(2048)], [1, 1], 7, mean),
    adaptive("adaptive mean 2-D to 7", [4, near(128)], [7, 7], near(8), mean),
    adaptive("adaptive max 1-D to 100", [16, near(32)], [100], near(40)),
    adaptive("adaptive mean 3-D to 4", [2, near(32)], [4, 4, 4], near(8), mean),
  ];
}

function indexingRows(near) {
  const indexing = (id, kind, operands, result, options) => ({
    id,
    family: "indexing",
    kind,
    operands,
    result,
    ...options,
  });
  // Replacements get distinct indices, so that every library must give the same result.
  const scatter = (id, kind, shape, axis, reduce, count = shape[axis]) => {
    const updates = shape.with(axis, count);
    const [indexShape, indexAxis] = kind === "scatter" ? [updates, axis] : [[count], 0];
    const index = { shape: indexShape, below: shape[axis], axis: reduce ? undefined : indexAxis };
    return indexing(id, kind, [{ shape }, index, { shape: updates }], shape, { axis, reduce, target: 4 });
  };
  const gather = (id, shape, axis) =>
    indexing(id, "gather", [{ shape }, { shape, below: shape[axis] }], shape, { axis });
  const take = (id, shape, axis, count) =>
    indexing(id, "take", [{ shape }, { shape: [count], below: shape[axis] }], shape.with(axis, count), {
      axis,
    });
  const square = () => [near(1000), near(1000)];
  const table = () => [near(16000), near(64)];
  return [
    scatter("scatter, last axis", "scatter", square(), 1),
    scatter("scatter, first axis", "scatter", table(), 0),
    scatter("scatter-add, first axis", "scatter", table(), 0, "add"),
    scatter("scatter-add, last axis", "scatter", square(), 1, "add"),
    scatter("scatter-max, last axis", "scatter", square(), 1, "max"),
    scatter("slice scatter, first axis", "put", table(), 0, undefined, near(8000)),
    scatter("slice scatter-add, first axis", "put", [near(2000), near(64)], 0, "add", near(16000)),
    scatter("slice scatter-add, last axis", "put", square(), 1, "add", near(1000)),
    gather("element gather, last axis", square(), 1),
    gather("element gather, first axis", [near(2000), near(64)], 0),
    take("slice gather, first axis", table(), 0, near(16000)),
    take("slice gather, last axis", square(), 1, near(1000)),
  ];
}

/** `spell` is the same contraction in a peer's dedicated operations; the peer's time is that of its best spelling. */
function einsum(id, equation, sizes, spell, options) {
  const [inputs, output] = equation.split("->");
  const shapeOf = (labels) => [...labels].map((label) => sizes[label]);
  const operands = floats(...inputs.split(",").map(shapeOf));
  const flops = operands.length === 2 ? 2 * sizeOf(Object.values(sizes)) : 0;
  return {
    id,
    family: "contraction",
    kind: "einsum",
    equation,
    operands,
    result: shapeOf(output),
    flops,
    spell,
    ...options,
  };
}

const matmul = (peer, a, b) => peer.matmul(a, b);

function contractionRows(near) {
  const sized = (sizes) =>
    Object.fromEntries(Object.entries(sizes).map(([label, size]) => [label, near(size)]));
  const founding = { b: 4, k: 9, ...sized({ c: 32, h: 56, w: 56 }) };
  const chain = { ...sized({ i: 600, j: 600, k: 600 }), l: 8 };
  const vector = sized({ i: 1000, j: 1000 });
  const mixed = sized({ a: 24, b: 24, c: 24, d: 24, e: 24, f: 24 });
  const multiplyAndSum = (peer, w, v) =>
    peer.sum(peer.multiply(peer.reshape(w, [4, 1, 9, founding.h, founding.w]), v), 2);
  const permuteAndMultiply = (peer, x, y) => {
    const { a, b, c, d, e, f } = mixed;
    const left = peer.reshape(peer.transpose(x, [0, 2, 1, 3]), [a * c, b * d]);
    const right = peer.reshape(peer.transpose(y, [1, 0, 2, 3]), [b * d, e * f]);
    return peer.transpose(peer.reshape(peer.matmul(left, right), [a, c, e, f]), [0, 2, 1, 3]);
  };
  const attention = { b: 2, h: 8, ...sized({ q: 256, k: 256, d: 64 }) };
  return [
    einsum("bkhw,bckhw->bchw", "bkhw,bckhw->bchw", founding, multiplyAndSum, { target: 10 }),
    // The same work against the peers' own einsum alone. It is outside the mean, so as not to count twice.
    einsum("bkhw,bckhw->bchw, as einsum", "bkhw,bckhw->bchw", founding, null, {
      target: 10,
      family: "repeat",
    }),
    einsum("matmul 1000", "ij,jk->ik", sized({ i: 1000, j: 1000, k: 1000 }), matmul, { target: 1.25 }),
    einsum("matmul 576", "ij,jk->ik", sized({ i: 576, j: 576, k: 576 }), matmul, { target: 1.25 }),
    einsum("matmul, skinny", "ij,jk->ik", { ...sized({ i: 4000, j: 256 }), k: 16 }, matmul),
    einsum("matrix × vector", "ij,j->i", vector, (peer, a, x) =>
      peer.matmul(a, peer.reshape(x, [vector.j, 1])),
    ),
    einsum("vector × matrix", "i,ij->j", vector, (peer, x, a) =>
      peer.matmul(peer.reshape(x, [1, vector.i]), a),
    ),
    einsum("attention bhqd,bhkd->bhqk", "bhqd,bhkd->bhqk", attention, (peer, q, k) =>
      peer.matmul(q, peer.transpose(k, [0, 1, 3, 2])),
    ),
    einsum("permuted abcd,dbef->aecf", "abcd,dbef->aecf", mixed, permuteAndMultiply),
    einsum(
      "chain ij,jk,kl->il",
      "ij,jk,kl->il",
      chain,
      (peer, a, b, c) => peer.matmul(a, peer.matmul(b, c)),
      {
        flops: 2 * chain.j * chain.l * (chain.i + chain.k),
      },
    ),
    einsum("many 4×4 matrices", "bij,bjk->bik", { b: near(20000), i: 4, j: 4, k: 4 }, matmul),
    einsum("row dots ij,ij->i", "ij,ij->i", sized({ i: 8000, j: 128 }), (peer, a, b) =>
      peer.sum(peer.multiply(a, b), 1),
    ),
    einsum("transpose ij->ji", "ij->ji", sized({ i: 1000, j: 1000 }), (peer, a) => peer.transpose(a, [1, 0])),
    einsum("permute bchw->bhwc", "bchw->bhwc", { b: 4, ...sized({ c: 64, h: 56, w: 56 }) }, (peer, a) =>
      peer.transpose(a, [0, 2, 3, 1]),
    ),
    einsum("row sums ij->i", "ij->i", sized({ i: 1000, j: 1000 }), (peer, a) => peer.sum(a, 1)),
    einsum("column sums ij->j", "ij->j", sized({ i: 1000, j: 1000 }), (peer, a) => peer.sum(a, 0)),
  ];
}

function moveRows(near) {
  const move = (id, kind, shapes, result, options) => ({
    id,
    family: "moves",
    kind,
    operands: floats(...shapes),
    result,
    ...options,
  });
  const ragged = (id, shapes) => {
    const largest = shapes[0].map((_, axis) => Math.max(...shapes.map((shape) => shape[axis])));
    return move(id, "collate", shapes, [shapes.length, ...largest]);
  };
  const pad = (id, mode, shape) =>
    move(
      id,
      "pad",
      [shape],
      shape.map((length, axis) => length + (axis < 2 ? 0 : 4)),
      { mode, width: 2 },
    );
  const sample = [3, near(112), near(112)];
  const features = near(80);
  return [
    move(
      "stack 32 images",
      "stack",
      range(32).map(() => sample),
      [32, ...sample],
      { isCopy: true },
    ),
    pad("pad, constant", "constant", [4, near(32), near(112), near(112)]),
    pad("pad, reflect", "reflect", [4, near(32), near(112), near(112)]),
    ragged(
      "collate 32 ragged sequences",
      range(32).map((i) => [near(200 + 8 * i), features]),
    ),
  ];
}

function tinyRows() {
  const index = { shape: [2, 3], below: 5, axis: 1 };
  return [
    pool("tiny max pool", [1, 2, 10], { size: 3, stride: 2 }),
    einsum("tiny matmul", "ij,jk->ik", { i: 2, j: 3, k: 4 }, matmul),
    { id: "tiny gather", kind: "gather", operands: [{ shape: [2, 5] }, index], result: [2, 3], axis: 1 },
  ].map((row) => ({ ...row, family: "tiny", target: 3 }));
}

export function rowsOf(seed) {
  const random = randomNumbers(seed);
  const near = (size) => (seed === 0 ? size : Math.round(size * (1 + (random() - 0.5) / 4.5)));
  return [
    ...poolingRows(near),
    ...indexingRows(near),
    ...contractionRows(near),
    ...moveRows(near),
    ...tinyRows(),
  ];
}

/** Other data for some rows, each to be within `most` times the time of contiguous float32. */
export const cliffs = [
  ...["max 2-D k2 s2", "max 2-D k3 s2 p1", "max 2-D k13 s1 p6"].flatMap((id) =>
    ["float64", "int64", "int32", "uint8", "transposed", "NaN"].map((variant) => ({ id, variant, most: 4 })),
  ),
  ...["scatter, last axis", "slice gather, first axis", "pad, constant"].flatMap((id) =>
    ["float64", "uint8", "transposed"].map((variant) => ({ id, variant, most: 4 })),
  ),
  ...["bkhw,bckhw->bchw", "matmul 576", "many 4×4 matrices"].map((id) => ({
    id,
    variant: "float64",
    most: 2.5,
  })),
];
