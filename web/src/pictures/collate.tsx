import type { Pane } from "../scene.js";
import { t } from "../text/language.js";
import { type Block, type Canvas, flow, LINE, note, stack, textWidth } from "./block.js";
import { drawCells } from "./cells.js";
import { paneBlock, paneCaption } from "./grid.js";
import { heatMap } from "./heat-map.js";

const ROW = 22;

/** The samples' shapes, one above the other, with the axes on which they clash marked. */
export function shapeTable(samples: Pane[]): Block {
  const rank = Math.max(0, ...samples.map(({ shape }) => shape.length));
  const left = Math.max(0, ...samples.map(({ label }) => textWidth(label))) + 12;
  const width = 40;
  const clashes = (axis: number) => samples.some(({ shape }) => shape[axis] !== samples[0].shape[axis]);
  const labels = samples.map(({ label }, row) => (
    <text class="name" y={(row + 0.5) * ROW}>
      {label}
    </text>
  ));
  const cells = samples.flatMap(({ shape }, row) =>
    shape.map((size, axis) => ({
      x: left + axis * width,
      y: row * ROW,
      text: `${size}`,
      kinds: clashes(axis) ? "differs" : "",
    })),
  );
  const node = [labels, drawCells(cells, { width, height: ROW })];
  const clashing = Array.from({ length: rank }, (_, axis) => axis).filter(clashes);
  const table = { width: left + rank * width, height: Math.max(LINE, samples.length * ROW), node };
  return stack([note(clashing.length > 0 ? t().clash(clashing) : t().noClash), table], 2);
}

/** Images keep their sizes relative to one another, since that is what the picture is about. */
export function samples(panes: Pane[], canvas: Canvas): Block {
  const longest = Math.max(0, ...panes.flatMap(({ size }) => size.slice(-2)));
  const draw = (pane: Pane) =>
    pane.look === "image" || pane.look === "heat"
      ? stack([paneCaption(pane), heatMap(pane, canvas, longest)], 0)
      : paneBlock(pane, canvas);
  return flow(panes.map(draw), canvas.width);
}
