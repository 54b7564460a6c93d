// A pane as numbered cells: the last two axes make a plane, and planes follow one another.
import { clamp, elementCount, range, unravel } from "../box.js";
import { formatNumber, formatShape } from "../format.js";
import { extras } from "../lazy.js";
import { MARK, type Mark, type Pane } from "../scene.js";
import { t } from "../text/language.js";
import { type Block, type Canvas, caption, CHARACTER_WIDTH, note, NOTHING, stack } from "./block.js";
import { cellUnder, drawCells, type Size } from "./cells.js";
import { navigable, pointable } from "./interaction.js";

export const CELL_HEIGHT = 26;
const PLANE_GAP = 10;
const PLANE_LABEL = 13;
const SMALLEST_CELL = 16;
const SMALLEST_PAIRED_CELL = 28;
/** So few cells can afford a digit more. */
const FEW_CELLS = 12;
const MARKS = Object.keys(MARK) as Mark[];

export interface Grid extends Block {
  cell: Size;
  /** The top left corner of a cell. */
  corner(index: number): [number, number];
}

export const marksOf = (bits: number) => MARKS.filter((mark) => bits & MARK[mark]);

/** By the bits of a cell's marks. */
const classes: string[] = [];

export function cellText(pane: Pane, index: number, width: number) {
  const value = pane.values?.[index];
  const outside = pane.marks[index] & (MARK.padding | MARK.overhang) && Number.isNaN(value);
  if (value === undefined || outside) return "";
  if (pane.dtype === "bool") return value ? "T" : "F";
  return formatNumber(value, Math.max(4, Math.floor((width - 8) / CHARACTER_WIDTH)));
}

export function kindsOf(pane: Pane, index: number, { lit }: Canvas) {
  const role = lit[pane.key]?.[index];
  const bits = pane.marks[index];
  return (classes[bits] ??= marksOf(bits).join(" ")) + (role ? ` lit as-${role}` : "");
}

/** Wide enough for the longest number, where there is room. */
export function cellWidth(pane: Pane, room: number) {
  const trial = pane.marks.length > FEW_CELLS ? 38 : 46;
  const longest = pane.marks.reduce((n, _, i) => Math.max(n, cellText(pane, i, trial).length), 0);
  const wanted = Math.max(28, Math.ceil(longest * CHARACTER_WIDTH) + 10);
  const fitting = (share: number) => Math.floor(share / (pane.size.at(-1) ?? 1));
  // Planes that can stand two abreast do, or a volume pushes everything else off the screen.
  const paired = elementCount(pane.size.slice(0, -2)) > 2 ? fitting((room - PLANE_GAP) / 2) : 0;
  return clamp(paired >= SMALLEST_PAIRED_CELL ? paired : fitting(room), SMALLEST_CELL, wanted);
}

export function grid(
  pane: Pane,
  canvas: Canvas,
  width = cellWidth(pane, canvas.width),
  { upright = false, rowGap = 0 } = {},
): Grid {
  const height = Math.min(CELL_HEIGHT, width);
  const [columns, rows] = upright ? [1, pane.marks.length] : [pane.size.at(-1) ?? 1, pane.size.at(-2) ?? 1];
  const leading = upright ? [] : pane.size.slice(0, -2);
  const planes = elementCount(leading);
  const labelHeight = planes > 1 ? PLANE_LABEL : 0;
  const stepX = Math.max(columns * width, planes > 1 ? leading.length * 11 : 0) + PLANE_GAP;
  const stepY = rows * (height + rowGap) + labelHeight + PLANE_GAP / 2;
  const fitting = clamp(Math.floor((canvas.width + PLANE_GAP) / stepX), 1, planes);
  const across = Math.ceil(planes / Math.ceil(planes / fitting));

  const corner = (index: number): [number, number] => {
    const line = Math.floor(index / columns);
    const plane = Math.floor(line / rows);
    return [
      (plane % across) * stepX + (index % columns) * width,
      Math.floor(plane / across) * stepY + labelHeight + (line % rows) * (height + rowGap),
    ];
  };
  const labels = range(planes > 1 ? planes : 0).map((plane) => {
    const [x, y] = corner(plane * rows * columns);
    const at = unravel(plane, leading).map((i, axis) => i + pane.start[axis]);
    return (
      <text class="tick" x={x + 2} y={y - 6}>
        {at.join(",")}
      </text>
    );
  });
  const cells = range(pane.marks.length).map((index) => {
    const [x, y] = corner(index);
    return { x, y, text: cellText(pane, index, width), kinds: kindsOf(pane, index, canvas) };
  });
  const cell = { width, height };
  return {
    width: across * stepX - PLANE_GAP,
    height: Math.ceil(planes / across) * stepY - PLANE_GAP / 2,
    cell,
    corner,
    node: (
      <g {...navigable(pane)} {...pointable(pane, (event) => cellUnder(event, cells, cell))}>
        {[drawCells(cells, cell), ...labels]}
      </g>
    ),
  };
}

/** A heat map's takes two lines, so that two of them fit side by side. */
export function paneCaption({ label, cut, shape, dtype, look, blamed }: Pane) {
  const [detail, kind] = [`${formatShape(shape)} ${dtype}`, blamed ? "blamed" : "aside"];
  if (look === "heat" || look === "image")
    return stack([note(label + cut, "name"), caption("", detail, kind)], 0);
  return caption(label + cut, detail, kind);
}

function paneBody(pane: Pane, canvas: Canvas): Block {
  if (pane.shape.includes(0)) return note(t().emptyTensor);
  if (pane.look === "outline") return note(t().shapeOnly);
  return pane.look === "cells" ? grid(pane, canvas) : (extras.value?.heatMap(pane, canvas) ?? NOTHING);
}

export const paneBlock = (pane: Pane, canvas: Canvas) =>
  stack([paneCaption(pane), paneBody(pane, canvas)], 0);
