// Row-major addressing within the box that a pane draws.
import type { Pane } from "./scene.js";

export const elementCount = (shape: readonly number[]) => shape.reduce((a, b) => a * b, 1);

export function unravel(index: number, size: readonly number[]) {
  const at = new Array<number>(size.length);
  for (let axis = size.length - 1; axis >= 0; axis--) {
    at[axis] = index % size[axis];
    index = Math.floor(index / size[axis]);
  }
  return at;
}

/** Returns -1 for a position outside. */
export function ravel(at: readonly number[], size: readonly number[]) {
  if (size.some((length, axis) => !(at[axis] >= 0 && at[axis] < length))) return -1;
  return size.reduce((index, length, axis) => index * length + at[axis], 0);
}

export const coordinatesOf = (pane: Pane, index: number) =>
  unravel(index, pane.size).map((at, axis) => at + pane.start[axis]);

/** Coordinates from a pane of another rank are aligned at the last axis. */
export function indexAt(pane: Pane, at: readonly number[]) {
  const surplus = at.length - pane.size.length;
  if (pane.look === "outline" || at.slice(0, Math.max(surplus, 0)).some(Boolean)) return -1;
  return ravel(
    pane.start.map((start, axis) => (at[axis + surplus] ?? 0) - start),
    pane.size,
  );
}

/** Several times as quick as `Array.from`, and every picture is made of these. */
export function range(length: number) {
  const numbers: number[] = [];
  for (let i = 0; i < length; i++) numbers.push(i);
  return numbers;
}

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));
