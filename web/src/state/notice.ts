import { signal } from "@preact/signals";
import type { Refusal } from "../files/refusal.js";
import { language } from "../text/language.js";

const SHOWN_MS = 3000;

export const notice = signal<{ text: string; isProblem: boolean } | null>(null);

/** A confirmation goes by itself; a problem stays until it is dismissed, or the next edit. */
export function notify(text: string, isProblem = false) {
  const shown = (notice.value = { text, isProblem });
  if (!isProblem) setTimeout(() => notice.value === shown && (notice.value = null), SHOWN_MS);
}

export function describe(error: unknown) {
  if (!(error instanceof Error)) return String(error);
  return (error as Partial<Refusal>).words?.[language.value] ?? error.message;
}

export const report = (error: unknown) => notify(describe(error), true);
