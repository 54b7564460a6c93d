// Runs the case in the worker whenever it changes, one job at a time and always the newest.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { OPENING } from "../gallery/starters.js";
import { loadExtras } from "../lazy.js";
import type { Advice, Comparison, Scene } from "../scene.js";
import { language } from "../text/language.js";
import type { Case } from "./case.js";
import { ask, progress, stopEngine, Stopped, supported } from "./engine.js";
import { describe } from "./notice.js";
import { change, current, slices } from "./store.js";

const SLOW_MS = 400;
const ADVICE_DELAY_MS = 150;

export const scene = signal<Scene | null>(null);
/** The last operation that could be drawn. It stays up while the text is half typed. */
export const comparison = signal<Comparison | null>(null);
export const frameworks = signal<{ id: string; title: string; version: string }[]>([]);
export const status = signal<"idle" | "working" | "slow" | "stopped">("working");
/** Neither "idle" nor "working", between which every move of a slider goes. */
export const delay = computed(() =>
  status.value === "slow" || status.value === "stopped" ? status.value : null,
);
export const failure = signal<string | null>(null);
/** By column. Old advice stays up until the new is in, so that nothing jumps during a drag. */
export const advice = signal<{ about: Comparison | null; columns: (Advice | null)[] }>({
  about: null,
  columns: [],
});

export const frameworkOf = (id: string) =>
  frameworks.value.find((framework) => framework.id === id) ?? { id, title: id, version: "" };

export const fullName = (id: string) => `${frameworkOf(id).title} ${frameworkOf(id).version}`;

const job = computed(() => ({
  ...current.value,
  slices: slices.value,
  language: language.value,
  isOpening: current.value === OPENING,
}));

/** An edit that needs to know where things stand in the text. */
type Edit = (shown: Comparison, now: Case) => Partial<Case> | null;
const edits = new Map<string, Edit>();
let running = false;
let adviceTimer: ReturnType<typeof setTimeout> | undefined;

/** Spans are only good for the text that they came from, so an edit waits for the text to be run. */
export function edit(gesture: string, make: Edit) {
  edits.set(gesture, make);
  if (status.value === "idle") applyEdits();
}

function applyEdits() {
  for (const [gesture, make] of edits) {
    edits.delete(gesture);
    const shown = scene.value?.comparison;
    const patch = shown && make(shown, current.value);
    // The step is pinned, or a change that ends its difference would move the controls to another.
    if (patch)
      return change(
        { ...patch, step: scene.value && scene.value.steps.length > 1 ? scene.value.step : null },
        gesture,
      );
  }
}

async function whileBusy<T>(work: Promise<T>) {
  const slow = setTimeout(() => (status.value = "slow"), SLOW_MS);
  try {
    return await work;
  } finally {
    clearTimeout(slow);
    progress.value = null;
  }
}

async function seekAdvice(about: Comparison) {
  const columns: (Advice | null)[] = [];
  for (const index of about.columns.keys()) {
    if (running || comparison.value !== about) return;
    columns.push(await ask((engine) => engine.advise(index)).catch(() => null));
  }
  if (comparison.value === about) advice.value = { about, columns };
}

async function runNewest() {
  const started = job.value;
  status.value = "working";
  try {
    const answer = ask((engine) => engine.analyse(started));
    const [next] = await whileBusy(Promise.all([answer, started.isOpening || loadExtras()]));
    batch(() => {
      if (frameworks.value.length === 0) frameworks.value = next.frameworks;
      scene.value = next.scene;
      if (next.scene.comparison || !next.scene.problem) comparison.value = next.scene.comparison;
      failure.value = null;
    });
    const about = next.scene.comparison;
    if (about) adviceTimer = setTimeout(() => void seekAdvice(about), ADVICE_DELAY_MS);
  } catch (error) {
    if (!(error instanceof Stopped)) failure.value = describe(error);
    stopEngine();
    if (job.value === started) return "stopped";
  }
  return job.value === started ? "idle" : "working";
}

export async function run() {
  if (running) {
    // Starting the engine anew is quicker than waiting for an answer that nobody wants.
    if (status.value === "slow" && scene.value) stopEngine();
    return;
  }
  running = true;
  do {
    clearTimeout(adviceTimer);
    status.value = await runNewest();
  } while (status.value === "working");
  running = false;
  if (status.value === "idle") applyEdits();
  else edits.clear();
}

export function followCase() {
  if (supported) effect(() => job.value && untracked(() => void run()));
}
