import { clamp, coordinatesOf, indexAt } from "../box.js";
import { formatShape } from "../format.js";
import { withExtras } from "../lazy.js";
import type { Pane } from "../scene.js";
import { focus, pointAt } from "../state/focus.js";
import { t } from "../text/language.js";

const editCell = () => withExtras((loaded) => loaded.editCell());

/** Lets a group of a pane's cells be pointed at by mouse or touch. */
export function pointable(pane: Pane, locate: (event: MouseEvent) => number) {
  const point = (event: PointerEvent) => {
    const index = locate(event);
    if (index >= 0) pointAt({ key: pane.key, at: coordinatesOf(pane, index) });
  };
  return { onPointerMove: point, onPointerDown: point, onDblClick: editCell };
}

/** Makes a pane one tab stop, within which the arrow keys move and Enter edits. */
export function navigable(pane: Pane) {
  const current = () => (focus.value?.key === pane.key ? indexAt(pane, focus.value.at) : -1);
  const go = (index: number) =>
    pointAt({ key: pane.key, at: coordinatesOf(pane, clamp(index, 0, pane.marks.length - 1)) });
  const row = pane.size.at(-1) ?? 1;
  const moves: Record<string, number | undefined> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -row,
    ArrowDown: row,
    Home: -Infinity,
    End: Infinity,
  };
  return {
    class: "pane",
    "data-pane": pane.key,
    tabindex: 0,
    role: "group" as const,
    "aria-label": t().paneLabel(pane.label, formatShape(pane.shape)),
    onFocus() {
      if (current() < 0) go(Math.max(0, indexAt(pane, [0])));
    },
    onKeyDown(event: KeyboardEvent) {
      const move = moves[event.key];
      if (move === undefined && event.key !== "Enter") return;
      event.preventDefault();
      if (move === undefined) editCell();
      else go(Math.max(current(), 0) + move);
    },
  };
}
