// Whatever the first screen does not show. lazy.ts fetches it as one file; nothing else may import these.
export { heatMap } from "./pictures/heat-map.js";
export { drawOther } from "./pictures/others.js";
export { decodeLink, encodeLink } from "./share/link.js";
export { editCell } from "./state/cell.js";
export { makeSource, saveResult, shrink } from "./state/column-actions.js";
export { refill, reshape, useFiles, usePaste } from "./state/data.js";
export { CellDialog } from "./ui/cell-dialog.js";
export { Lesson } from "./ui/lesson.js";
export { PasteDialog } from "./ui/paste-dialog.js";
export { ShareDialog } from "./ui/share-dialog.js";
