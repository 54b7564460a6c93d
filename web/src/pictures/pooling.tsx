import type { ComponentChildren, JSX } from "preact";
import { clamp } from "../box.js";
import { formatNumber } from "../format.js";
import { MARK, type Pane, type Picture, type PoolAxis, type PoolingFigure } from "../scene.js";
import { t } from "../text/language.js";
import { type Block, type Canvas, flow, indent, moved, note, stack } from "./block.js";
import { fontSize, Outlines, rounded } from "./cells.js";
import { cellText, cellWidth, type Grid, grid, marksOf, paneBlock, paneCaption } from "./grid.js";
import { pointable } from "./interaction.js";

const RESULT_WIDTH = 56;
const QUOTIENT_WIDTH = 76;
const LANE = 5;
const MOST_LANES = 6;
const MOST_ROWS = 16;

const poolings = ({ peers }: Canvas) =>
  peers.flatMap(({ figure, inputs }) => (figure.kind === "pooling" ? [{ ...figure, input: inputs[0] }] : []));

/** The positions along the last axis that any column draws, so that all share one scale. */
function sharedExtent(canvas: Canvas) {
  const boxes = poolings(canvas).map(({ input }) => [input.start.at(-1) ?? 0, input.size.at(-1) ?? 1]);
  const from = Math.min(...boxes.map(([start]) => start));
  return { from, length: Math.max(...boxes.map(([start, size]) => start + size)) - from };
}

/** Windows that another column keeps, with the same geometry, and this one leaves out. */
function droppedWindows(axis: PoolAxis, canvas: Canvas) {
  const geometry = ["size", "stride", "dilation", "padBefore", "adaptive"] as const;
  const twins = poolings(canvas)
    .map(({ axes }) => axes[0])
    .filter((other) => geometry.every((field) => other[field] === axis[field]));
  return twins.find((other) => other.count > axis.count)?.taps.slice(axis.count) ?? [];
}

/** Shows how the engine's count of windows follows from the sizes, whichever way it rounded. */
function sizeFormula({ length, padBefore, padAfter, size, dilation, stride, count, adaptive }: PoolAxis) {
  const reach = dilation * (size - 1) + 1;
  const padding = padBefore || padAfter ? ` + ${padBefore} + ${padAfter}` : "";
  const quotient = `(${length}${padding} − ${reach}) / ${stride}`;
  const steps = (length + padBefore + padAfter - reach) / stride;
  if (adaptive) return t().adaptiveWindows(length, count);
  if (count === Math.floor(steps) + 1) return `⌊${quotient}⌋ + 1 = ${count}`;
  if (count === Math.ceil(steps) + 1) return `⌈${quotient}⌉ + 1 = ${count}`;
  if (count === Math.ceil(steps)) return `⌈${quotient}⌉ + 1 − 1 = ${count}`;
  return `${quotient} + 1 → ${count}`;
}

const resultWidth = (canvas: Canvas) =>
  poolings(canvas).some(({ windows }) => windows[0]?.divisor != null) ? QUOTIENT_WIDTH : RESULT_WIDTH;

/**
 * One row for each window of a 1-D pooling, under the cells that it reads. A text that changes is the dearest
 * part of a repaint, so each number is keyed by the cell that it shows, and stays for as long as it can.
 */
function staircase(figure: PoolingFigure, input: Pane, output: Pane, width: number, canvas: Canvas): Block {
  const extent = sharedExtent(canvas);
  const height = Math.max(...poolings(canvas).map(({ axes }) => axes[0].count)) > 9 ? 17 : 22;
  const left = (position: number) => (position - extent.from) * width;
  const right = extent.length * width + 8;
  const outlines = new Outlines();
  const labels: JSX.Element[] = [];

  const kept = figure.axes[0].taps;
  const rows = [...kept, ...droppedWindows(figure.axes[0], canvas)];
  const overlapping = kept.some((taps, i) => taps[0] <= (kept[i - 1]?.at(-1) ?? -Infinity));
  rows.forEach((taps, window) => {
    const [top, first, last] = [window * height, taps[0] ?? 0, taps.at(-1) ?? 0];
    const middle = top + height / 2 - 0.5;
    const state = window >= kept.length ? " dropped" : canvas.lit[output.key]?.[window] ? " lit" : "";
    const beside = (kind: string, text: ComponentChildren) =>
      labels.push(
        <text key={window} class={kind} x={right} y={middle}>
          {text}
        </text>,
      );
    outlines.add(
      `bar${state}`,
      rounded(left(first) + 1, top + 1, (last - first + 1) * width - 2, height - 3),
    );
    if (window >= kept.length) return beside("aside", t().droppedWindow);

    const { winner, divisor } = figure.windows[window];
    const value = output.values ? formatNumber(output.values[window], 5) : "";
    beside(
      `result${state}`,
      divisor === null ? value : [<tspan class="aside">{`÷${divisor} `}</tspan>, value],
    );
    outlines.add(`leader${state}`, `M${left(last + 1)} ${middle}H${right - 4}`);
    for (let position = first; position < last; position++)
      if (!taps.includes(position)) outlines.add("gap", `M${left(position + 0.5)} ${middle}h0`);
    for (const position of taps) {
      const index = position - input.start[0];
      const [margin = ""] = marksOf(input.marks[index] & (MARK.overhang | MARK.padding));
      const kind = index === winner ? `winner${state}` : margin;
      const text = cellText(input, index, width);
      if (kind) outlines.add(`tap ${kind}`, rounded(left(position) + 1.5, top + 3, width - 3, height - 7));
      if (!text) continue;
      labels.push(
        <text
          key={`${position} ${overlapping ? window : ""}`}
          class={`centred tap ${kind}`}
          x={left(position + 0.5)}
          y={middle}
          font-size={fontSize(text, width, 11)}
        >
          {text}
        </text>,
      );
    }
  });
  const rowUnder = ({ clientY, currentTarget }: MouseEvent) => {
    const { top, height: all } = (currentTarget as Element).getBoundingClientRect();
    return clamp(Math.floor(((clientY - top) / all) * kept.length), 0, kept.length - 1);
  };
  const across = extent.length * width + resultWidth(canvas);
  const node = (
    <g class="windows">
      {outlines.paths()}
      {labels}
      <rect class="glass" width={across} height={kept.length * height} {...pointable(output, rowUnder)} />
    </g>
  );
  return { width: across, height: rows.length * height, node };
}

/** Brackets along one edge of the input, one for each window; overlapping ones take turns in lanes. */
function ruler(axis: PoolAxis | undefined, start: number, step: number, litAt: number[], upright: boolean) {
  const taps = axis?.taps ?? [];
  const overlapping = taps.filter((window) => window[0] <= (taps[0].at(-1) ?? 0)).length;
  const lanes = clamp(overlapping + Number(axis?.adaptive ?? 0), 1, MOST_LANES);
  const node = taps.map((window, i) => {
    const [from, to] = [(window[0] - start) * step + 3, ((window.at(-1) ?? 0) + 1 - start) * step - 3];
    const lane = -4 - (i % lanes) * LANE;
    const d = upright ? `M${lane} ${from}V${to}` : `M${from} ${lane}H${to}`;
    return window.length > 0 && <path class={litAt.includes(i) ? "ruler lit" : "ruler"} d={d} />;
  });
  return { node, depth: axis ? lanes * LANE + 3 : 0 };
}

function withRulers(cells: Grid, { axes }: PoolingFigure, input: Pane, output: Pane, canvas: Canvas): Block {
  const lit = Object.keys(canvas.lit[output.key] ?? {}).map(Number);
  const [columns, rows] = [output.size.at(-1) ?? 1, output.size.at(-2) ?? 1];
  const [litX, litY] = [lit.map((i) => i % columns), lit.map((i) => Math.floor(i / columns) % rows)];
  const top = ruler(axes.at(-1), input.start.at(-1) ?? 0, cells.cell.width, litX, false);
  const side = ruler(axes.at(-2), input.start.at(-2) ?? 0, cells.cell.height, litY, true);
  const margin = axes.length > 1 ? Math.max(side.depth, 3 * LANE + 3) : 0;
  const above = Math.max(top.depth, 3 * LANE + 3);
  const node = moved(margin, above, [top.node, side.node, cells.node]);
  return { width: cells.width + margin, height: cells.height + above, node };
}

export function pooling(figure: PoolingFigure, { inputs: [input], outputs }: Picture, canvas: Canvas): Block {
  const formulas = stack(
    [...new Set(figure.axes.map(sizeFormula))].map((text) => note(text)),
    0,
  );
  const results = outputs.map((pane) => paneBlock(pane, canvas));
  const drawn = [input, outputs[0]].every((pane) => pane.look === "cells" && pane.marks.length > 0);
  if (!drawn || figure.axes.length > 2)
    return stack([flow([paneBlock(input, canvas), ...results], canvas.width), formulas], 6);

  const extent = sharedExtent(canvas);
  const stairs = poolings(canvas).every(({ axes }) => axes.length === 1 && axes[0].count <= MOST_ROWS);
  const room = canvas.width - (stairs ? resultWidth(canvas) : MOST_LANES * LANE);
  const wanted = Math.max(stairs ? 36 : 0, cellWidth(input, Infinity));
  const width = clamp(Math.floor(room / extent.length), 16, wanted);
  const cells = grid(input, canvas, width);
  const shift = ((input.start.at(-1) ?? 0) - extent.from) * width;
  const windows = stairs
    ? stack([indent(shift, cells), staircase(figure, input, outputs[0], width, canvas)], 5)
    : indent(shift, withRulers(cells, figure, input, outputs[0], canvas));
  return stack(
    [flow([stack([paneCaption(input), windows], 0), ...results], stairs ? 0 : canvas.width), formulas],
    6,
  );
}
