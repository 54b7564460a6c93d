import { batch, signal } from "@preact/signals";
import { OPENING } from "../gallery/starters.js";
import { type Case, type ColumnChoice, MAX_COLUMNS } from "./case.js";
import { notice } from "./notice.js";

const UNDO_DEPTH = 200;
const GESTURE_PAUSE_MS = 800;

export const current = signal<Case>(OPENING);
export const past = signal<Case[]>([]);
export const future = signal<Case[]>([]);

/** The index shown along each axis that is too long to draw, by `Slice.id`. */
export const slices = signal<Record<string, number>>({});

let last = { gesture: "", time: 0 };

/** Changes of one `gesture` in quick succession, such as a drag or a typed word, are undone together. */
export function change(patch: Partial<Case>, gesture = "") {
  const time = performance.now();
  const continues = gesture !== "" && gesture === last.gesture && time - last.time < GESTURE_PAUSE_MS;
  last = { gesture, time };
  batch(() => {
    if (!continues) past.value = [...past.value.slice(-UNDO_DEPTH), current.value];
    future.value = [];
    // Whoever types or drags again has moved on from the last complaint.
    if (gesture) notice.value = null;
    current.value = { ...current.value, ...patch };
  });
}

function travel(from: typeof past, to: typeof past) {
  const target = from.value.at(-1);
  if (!target) return;
  last.gesture = "";
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, current.value];
    current.value = target;
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** The frameworks that the user picked, as against those that a gallery entry brought. */
export let preferred: string[] | undefined;

function setColumns(columns: ColumnChoice[], gesture = "") {
  const ids = (choices: ColumnChoice[]) => [...new Set(choices.map(({ framework }) => framework))];
  if (`${ids(columns)}` !== `${ids(current.value.columns)}`) preferred = ids(columns);
  change({ columns }, gesture);
}

export const addColumns = (added: ColumnChoice[]) =>
  setColumns([...current.value.columns, ...added].slice(0, MAX_COLUMNS));

/** Replaces one column, or removes it. */
export function changeColumn(index: number, choice: ColumnChoice | null, gesture = "") {
  const columns = current.value.columns.flatMap((old, i) => (i === index ? (choice ?? []) : old));
  setColumns(columns, gesture);
}
