// Scatter and gather: each value, its index, and an arrow to the cell that the index means.
import { coordinatesOf } from "../box.js";
import { FATE_SIGNS, formatCount, formatNumber } from "../format.js";
import type { CellAddress, Picture, Wire, WiresFigure } from "../scene.js";
import { pointAt } from "../state/focus.js";
import { t } from "../text/language.js";
import { type Block, type Canvas, flow, LINE, moved, note, stack, textWidth } from "./block.js";
import { drawCells } from "./cells.js";
import { cellWidth, grid, paneBlock, paneCaption } from "./grid.js";

const ROW = 22;
const VALUE_WIDTH = 34;
const SPAN = 64;
const GUTTER = 8;
const TALLEST_COLUMN = 12;

const indexText = ({ index, fate }: Wire) =>
  `${index.map((i) => formatNumber(i)).join(",")} ${FATE_SIGNS[fate]}`.trim();

function wiring(
  { kind, wires }: WiresFigure,
  picture: Picture,
  indexed: Picture["inputs"][0],
  canvas: Canvas,
): Block {
  const chipWidth = Math.max(26, ...wires.map((wire) => textWidth(indexText(wire)) + 12));
  const listWidth = VALUE_WIDTH + 10 + chipWidth;
  const room = { ...canvas, width: canvas.width - listWidth - SPAN };
  const upright = indexed.size.length === 1 && indexed.marks.length <= TALLEST_COLUMN;
  const roomy = upright ? 46 : Math.min(38, room.width / (indexed.size.at(-1) ?? 1));
  const cells = grid(indexed, room, Math.max(cellWidth(indexed, room.width), roomy), {
    upright,
    rowGap: upright ? 0 : GUTTER,
  });
  const title = paneCaption(indexed);
  const height = Math.max(wires.length * ROW, cells.height);
  const [gridX, gridY] = [listWidth + SPAN, (height - cells.height) / 2];
  const listY = (height - wires.length * ROW) / 2;
  const isLit = (address: CellAddress | null) => !address || address.index in (canvas.lit[address.key] ?? {});

  const drawn = wires.map((wire, row) => {
    const y = listY + row * ROW;
    const middle = y + ROW / 2;
    const lit = (wire.near ?? wire.far) && isLit(wire.near) && isLit(wire.far);
    const point = () => {
      const address = kind === "scatter" ? (wire.far ?? wire.near) : (wire.near ?? wire.far);
      const pane = [...picture.inputs, ...picture.outputs].find(({ key }) => key === address?.key);
      if (address && pane) pointAt({ key: pane.key, at: coordinatesOf(pane, address.index) });
    };
    let arrow = "h16m0 -4v8";
    let head = null;
    if (wire.far) {
      const [left, top] = cells.corner(wire.far.index);
      // A wire to an inner cell runs between two rows, so that it crosses no number.
      const [toX, toY] = [
        gridX + left,
        gridY + top + (left > 0 ? cells.cell.height + GUTTER / 2 : cells.cell.height / 2),
      ];
      const bend = `C${listWidth + SPAN / 2} ${middle} ${gridX - SPAN / 2} ${toY} ${gridX} ${toY}`;
      arrow = left > 0 ? `${bend}H${toX + 5}q4 0 4 -4` : bend;
      const tip = left > 0 ? `M${toX + 9} ${toY - 9}l-3.5 6h7z` : `M${toX + 3} ${toY}l-6 -3.5v7z`;
      head = kind === "scatter" ? tip : `M${VALUE_WIDTH} ${middle}l6 -3.5v7z`;
    }
    const text = wire.value === null ? "" : formatNumber(wire.value, 4);
    const lost = wire.overwritten || (kind === "scatter" && !wire.far);
    const kinds = `${lost ? "lost" : ""} ${lit ? "lit" : ""}`;
    return (
      <g class={`wire ${wire.fate} ${lit ? "lit" : ""}`} onPointerMove={point} onPointerDown={point}>
        <path class="line" d={`M${VALUE_WIDTH - 1} ${middle}h11M${listWidth} ${middle}${arrow}`} />
        {head && <path class="head" d={head} />}
        {drawCells([{ x: 0, y, text, kinds }], { width: VALUE_WIDTH, height: ROW })}
        <rect class="chip" x={VALUE_WIDTH + 10} y={y + 2} width={chipWidth} height={ROW - 4} rx="9" />
        <text class="centred" x={VALUE_WIDTH + 10 + chipWidth / 2} y={middle}>
          {indexText(wire)}
        </text>
      </g>
    );
  });
  const node = [
    note(kind === "scatter" ? t().writes : t().reads).node,
    moved(gridX, gridY, title.node),
    moved(0, LINE, [moved(gridX, gridY, cells.node), drawn]),
  ];
  return { width: gridX + Math.max(cells.width, title.width), height: height + LINE, node };
}

export function wires(figure: WiresFigure, picture: Picture, canvas: Canvas): Block {
  const indexed = [...picture.inputs, ...picture.outputs].find(
    ({ key, look, marks }) => key === figure.indexed && look === "cells" && marks.length > 0,
  );
  const others = (panes: Picture["inputs"]) =>
    panes.some((pane) => pane !== indexed)
      ? flow(
          panes.filter((pane) => pane !== indexed).map((pane) => paneBlock(pane, canvas)),
          canvas.width,
        )
      : null;
  const hidden = figure.total - figure.wires.length;
  return stack([
    others(picture.inputs),
    indexed ? wiring(figure, picture, indexed, canvas) : null,
    indexed && hidden > 0 ? note(t().moreWires(formatCount(hidden))) : null,
    others(picture.outputs),
  ]);
}
