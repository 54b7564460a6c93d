// The part of a tensor that a pane draws, and the way from its cells to the tensor's and back.
import type { TypedArray } from "opscope";
import type { Node } from "opscope/inspect";
import { clamp, coordinatesOf, elementCount, indexAt, range, ravel, unravel } from "../box.js";
import { holdsBigInts } from "../files/array.js";
import type { Pane, Slice } from "../scene.js";

const MOST_CELLS = 400;
const MOST_CELLS_ACROSS = 20;
const MOST_CELLS_IN_A_ROW = 28;
export const MOST_VALUES = 2 ** 22;

const fitsAsCells = (size: number[]) =>
  elementCount(size) <= MOST_CELLS &&
  size
    .slice(-2)
    .every((length) => length <= (length === elementCount(size) ? MOST_CELLS_IN_A_ROW : MOST_CELLS_ACROSS));

export interface Framing {
  /** The axes to draw, in ascending order, if there is room. Others are sliced. */
  axes?: number[];
  /** Cells to draw before and after the tensor along each of `axes`. */
  margins?: [number, number][];
  /** Where the data starts along each of `axes`, if the call itself padded it. */
  shift?: number[];
  /** Panes of one group are sliced together. */
  group?: string;
}

export class Frame {
  readonly pane: Pane;
  slices: Slice[] = [];
  private readonly axes: number[];
  private readonly shift: number[];
  private readonly fixed: number[];

  constructor(
    readonly node: Pick<Node, "id" | "shape" | "dtype">,
    { key, label }: Pick<Pane, "key" | "label">,
    chosen: Record<string, number>,
    { axes = range(node.shape.length), margins, shift, group = key }: Framing = {},
  ) {
    const { shape, dtype } = node;
    const size = axes.map((axis, i) => shape[axis] + (margins?.[i][0] ?? 0) + (margins?.[i][1] ?? 0));
    const colour = !margins && dtype === "uint8" && shape.at(-3) === 3 && !fitsAsCells(size);
    const dropped = fitsAsCells(size) ? 0 : Math.max(0, axes.length - (colour ? 3 : 2));
    this.axes = axes.slice(dropped);
    this.shift = axes.map((_, i) => shift?.[i] ?? 0).slice(dropped);
    this.fixed = shape.map(() => 0);
    range(shape.length)
      .filter((axis) => !this.axes.includes(axis))
      .forEach((axis, nth) => {
        const id = `${group} ${nth}`;
        this.fixed[axis] = clamp(chosen[id] ?? 0, 0, shape[axis] - 1);
        if (shape[axis] > 1) this.slices.push({ id, label, axis, size: shape[axis], at: this.fixed[axis] });
      });

    const box = size.slice(dropped);
    const look = colour ? "image" : fitsAsCells(box) ? "cells" : "heat";
    const start = this.shift.map((by, i) => -by - (margins?.[i + dropped][0] ?? 0) || 0);
    const cut =
      this.slices.length > 0
        ? `[${this.fixed.map((at, axis) => (this.axes.includes(axis) ? ":" : at)).join(",")}]`
        : "";
    this.pane = {
      key,
      label,
      cut,
      shape,
      dtype,
      look,
      start,
      size: box,
      values: null,
      marks: new Uint8Array(),
    };
  }

  /** `read` gives the tensor, cut at an index of each axis that is not drawn. Cells outside it are NaN. */
  fill(read: (at: (number | null)[]) => TypedArray | null) {
    const { pane } = this;
    const count = pane.shape.includes(0) ? 0 : elementCount(pane.size);
    const at = this.fixed.map((index, axis) => (this.axes.includes(axis) || count === 0 ? null : index));
    const part = count > MOST_VALUES ? null : read(at);
    if (pane.look !== "cells" && !part) {
      Object.assign(pane, { look: "outline", cut: "" });
      this.slices = [];
      return this;
    }
    pane.marks = new Uint8Array(count);
    if (!part) return this;

    const numbers = holdsBigInts(part) ? Float64Array.from(part, Number) : part;
    const values = (pane.values = new Float64Array(count).fill(NaN));
    const [width, length] = [pane.size.at(-1) ?? 1, pane.shape[this.axes.at(-1) ?? -1] ?? 1];
    const margin = -((pane.start.at(-1) ?? 0) + (this.shift.at(-1) ?? 0));
    for (let row = margin, next = 0; row < count; row += width)
      if (this.cellAt(row) >= 0) values.set(numbers.subarray(next, (next += length)), row);
    return this;
  }

  /** The node's row-major cell at an index of the box, or -1 in a margin. */
  cellAt(index: number) {
    const position = [...this.fixed];
    coordinatesOf(this.pane, index).forEach((at, i) => (position[this.axes[i]] = at + this.shift[i]));
    return ravel(position, this.node.shape);
  }

  /** The index in the box of a position of the node, or -1 if it is not drawn. */
  indexOf(position: number[]) {
    if (position.some((at, axis) => !this.axes.includes(axis) && at !== this.fixed[axis])) return -1;
    return indexAt(
      this.pane,
      this.axes.map((axis, i) => position[axis] - this.shift[i]),
    );
  }

  indexOfCell(cell: number) {
    return this.indexOf(unravel(cell, this.node.shape));
  }
}
