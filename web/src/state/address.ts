// Keeps the address bar and the browser's history in step with the case.
import { batch, effect } from "@preact/signals";
import { loadExtras } from "../lazy.js";
import type { Column, Example } from "../scene.js";
import { t } from "../text/language.js";
import { bytesIn, type Case } from "./case.js";
import { release } from "./focus.js";
import { notify, report } from "./notice.js";
import { change, current, past, slices } from "./store.js";
import { resetViewport } from "./viewport.js";

/** Browsers limit how often history may be written. */
const SAVE_DELAY_MS = 350;
/** Firefox refuses a history entry of 16 MiB. */
const MOST_HISTORY_BYTES = 12 * 2 ** 20;

let warnedAbout: Case["files"] | undefined;
let saved: Case | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;

/** The history entry holds the whole case, so files too large for the link still survive a reload. */
function remember(address?: string) {
  const { files } = current.value;
  const fits = bytesIn(files) <= MOST_HISTORY_BYTES;
  history.replaceState(fits ? current.value : { ...current.value, files: {} }, "", address);
  if (!fits && warnedAbout !== files) notify(t().filesNotKept, true);
  warnedAbout = files;
}

async function save() {
  const saving = current.value;
  const { fragment } = await (await loadExtras()).encodeLink(saving);
  if (saving !== current.value) return;
  remember(`#${fragment}`);
  saved = saving;
  timer = undefined;
}

function show(next: Case) {
  batch(() => {
    change(next);
    slices.value = {};
    resetViewport();
    release();
  });
}

/** Goes to another case as to a new page, so that Back returns to this one. */
export function visit(next: Case) {
  remember();
  history.pushState(null, "");
  show(next);
  remember();
}

export function loadExample({ sources }: Example, { choice }: Column) {
  const columns = current.value.columns.map((column, index) =>
    index === choice && column.code !== undefined ? { ...column, code: sources[1] } : column,
  );
  visit({ ...current.value, source: sources[0], step: null, columns, files: {} });
}

async function restore() {
  const fragment = location.hash.slice(1);
  try {
    const found =
      (history.state as Case | null) ?? (fragment ? await (await loadExtras()).decodeLink(fragment) : null);
    if (found) show(found);
  } catch (error) {
    report(error);
  }
}

export async function followAddress() {
  await restore();
  past.value = [];
  saved = current.value;
  addEventListener("popstate", () => void restore());
  addEventListener("beforeunload", () => saved !== current.value && remember());
  effect(() => {
    if (current.value === saved) return;
    // A gesture's first change is kept at once, in case Back follows before the link is written.
    if (timer === undefined) remember();
    clearTimeout(timer);
    timer = setTimeout(() => void save().catch(report), SAVE_DELAY_MS);
  });
}
