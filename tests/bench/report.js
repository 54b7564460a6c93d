// Results as Markdown. With several seeds, a figure is their median, and a target must hold on each.
import { median } from "./timing.js";

export const NAMES = {
  opscope: "opscope",
  onnxruntime: "ONNX Runtime",
  tfjs: "TensorFlow.js",
  jax: "jax-js",
  numpy: "numpy-ts",
};
const WEIGHED_FAMILIES = ["pooling", "indexing", "contraction"];
const TIE = 0.95;
const NEAR_LIMIT = 1.15;
const NEAR_MEMCPY = 1.1;

const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
const figure = (value) => (Number.isFinite(value) ? String(Number(value.toPrecision(3))) : "–");
export const times = (ratio) => (Number.isFinite(ratio) ? `${ratio.toFixed(ratio < 10 ? 2 : 0)}×` : "–");
export const groupsOf = (results, key) => [...Map.groupBy(results, key).values()];

function table(header, rows) {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function fastestPeer({ peers }, mode) {
  const [name, best] = Object.entries(peers).sort(([, a], [, b]) => a[mode] - b[mode])[0] ?? [];
  return { name: NAMES[name] ?? "–", ms: best?.[mode] };
}

export const lead = (result, mode) => fastestPeer(result, mode).ms / result.opscope[mode];
const overLimit = (result) => result.opscope.held / result.limit.ms;
export const medianOf = (results, value) => median(results.map(value));

function rowsTable(results) {
  const header = [
    "Work",
    "Held, ms",
    "Limit, ms",
    "Fastest peer",
    "Its ms",
    "Held lead",
    "Trip, ms",
    "Trip lead",
    "Extra KB",
  ];
  return table(
    header,
    groupsOf(results, ({ id }) => id).map((seeds) => {
      const typical = seeds.find((result) =>
        Object.is(
          lead(result, "held"),
          medianOf(seeds, (other) => lead(other, "held")),
        ),
      );
      const peer = fastestPeer(typical, "held");
      return [
        typical.id,
        figure(typical.opscope.held),
        typical.family === "tiny"
          ? "–"
          : figure(typical.limit.ms) + (typical.limit.by === "arithmetic" ? " a" : ""),
        peer.name,
        figure(peer.ms),
        times(lead(typical, "held")),
        figure(typical.opscope.trip),
        times(medianOf(seeds, (result) => lead(result, "trip"))),
        Math.ceil(Math.max(...seeds.map((result) => result.opscope.extraBytes)) / 1024),
      ];
    }),
  );
}

function meansTable(results) {
  const meanOf = (rows, family) =>
    geometricMean(rows.filter((row) => row.family === family).map((row) => lead(row, "held")));
  return table(
    ["Seed", ...WEIGHED_FAMILIES, "all three (target 3×)"],
    groupsOf(results, ({ seed }) => seed).map((rows) => {
      const means = WEIGHED_FAMILIES.map((family) => meanOf(rows, family));
      return [rows[0].seed, ...means.map(times), times(geometricMean(means))];
    }),
  );
}

/** A row within 15% of its limit has nothing left to gain, and is listed only if it is behind. */
function shortfalls(results) {
  const tests = [
    [
      "held lead",
      (result) => lead(result, "held"),
      (result, value) => value < TIE || (value < result.target && overLimit(result) > NEAR_LIMIT),
      (result) => result.target ?? TIE,
    ],
    ["trip lead", (result) => lead(result, "trip"), (_, value) => value < TIE, () => TIE],
    [
      "time over memcpy",
      overLimit,
      (result, value) => result.isCopy && value > NEAR_MEMCPY,
      () => NEAR_MEMCPY,
    ],
  ];
  const rows = groupsOf(results, ({ id }) => id).flatMap((seeds) =>
    tests
      .filter(([, value, misses]) => seeds.some((result) => misses(result, value(result))))
      .map(([what, value, , target]) => [
        seeds[0].id,
        what,
        times(target(seeds[0])),
        seeds.map((result) => times(value(result))).join(", "),
      ]),
  );
  return rows.length === 0
    ? "No row misses a target."
    : table(["Misses a target", "Measure", "Target", "On each seed"], rows);
}

function cliffsTable(results) {
  const variants = [...new Set(results.map(({ variant }) => variant))];
  const cell = (seeds) => {
    const worst = Math.max(...seeds.map(({ slowdown }) => slowdown));
    return worst > seeds[0]?.most ? `**${times(worst)}**` : times(worst);
  };
  return table(
    ["Time over float32, worst seed", "Target", ...variants],
    groupsOf(results, ({ id }) => id).map((rows) => [
      rows[0].id,
      `${rows[0].most}×`,
      ...variants.map((name) => cell(rows.filter(({ variant }) => variant === name))),
    ]),
  );
}

function coldTable(results) {
  return table(
    ["First call, ms", ...results.map(({ name }) => NAMES[name])],
    Object.keys(results[0].times).map((step) => [
      step,
      ...results.map(({ times }) => figure(times[step] ?? NaN)),
    ]),
  );
}

function threadsTable(results) {
  return table(
    ["Two threads", "Held, ms", "Gain over one", "Fastest peer", "Lead"],
    groupsOf(results, ({ id }) => id).map((seeds) => [
      seeds[0].id,
      figure(medianOf(seeds, ({ opscope }) => opscope.held)),
      seeds.map(({ single, opscope }) => times(single / opscope.held)).join(", "),
      [...new Set(seeds.map((result) => fastestPeer(result, "held").name))].join(", "),
      seeds.map((result) => times(lead(result, "held"))).join(", "),
    ]),
  );
}

function downloadText(sizes) {
  const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
  const total = Object.values(sizes).reduce((sum, bytes) => sum + bytes);
  return `\`load()\` fetches ${kilobytes(total)} gzipped (target 250 KB), of which the WebAssembly file is ${kilobytes(sizes["/dist/engine/core.wasm"])}.`;
}

/** What a script published. */
export function scriptTable(rows) {
  const columns = Object.keys(Object.values(rows)[0]);
  return table(
    ["", ...columns],
    Object.entries(rows).map(([name, row]) => [name, ...Object.values(row)]),
  );
}

const SECTIONS = {
  rows: (results) => [meansTable(results), rowsTable(results), shortfalls(results)].join("\n\n"),
  cliffs: cliffsTable,
  cold: coldTable,
  threads: threadsTable,
  download: downloadText,
};

export function markdownOf({ version, results }) {
  return [`### ${version}`, ...Object.entries(results).map(([suite, found]) => SECTIONS[suite](found))].join(
    "\n\n",
  );
}
