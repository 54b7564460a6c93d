// What works anywhere on the page: undo, paste and dropping files.
import { signal } from "@preact/signals";
import { withExtras } from "../lazy.js";
import { redo, undo } from "../state/store.js";

export const draggingFiles = signal(false);

const isField = (target: EventTarget | null) =>
  target instanceof Element && target.matches("input[type=text], input[type=search], dialog textarea");

function onKeyDown(event: KeyboardEvent) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isField(event.target)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

function onPaste({ target, clipboardData }: ClipboardEvent) {
  if ((target instanceof Element && target.closest(".editor, dialog")) || isField(target)) return;
  const text = clipboardData?.getData("text").replace(/\r\n?/g, "\n");
  const files = [...(clipboardData?.files ?? [])];
  withExtras(({ useFiles, usePaste }) => (text ? usePaste(text) : useFiles(files)));
}

function onDragOver(event: DragEvent) {
  draggingFiles.value = event.dataTransfer?.types.includes("Files") ?? false;
  if (draggingFiles.value) event.preventDefault();
}

function onDrop(event: DragEvent) {
  draggingFiles.value = false;
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  // The editor would read them as text.
  event.stopPropagation();
  const row = (event.target as Element).closest<HTMLElement>("[data-input]");
  withExtras(({ useFiles }) => useFiles(files, row?.dataset.input));
}

export function followGestures() {
  addEventListener("keydown", onKeyDown);
  // The editor takes a paste's target out of the document, so this looks first.
  addEventListener("paste", onPaste, { capture: true });
  addEventListener("dragover", onDragOver);
  addEventListener("dragleave", () => (draggingFiles.value = false));
  addEventListener("drop", onDrop, { capture: true });
}
