import { batch, signal } from "@preact/signals";
import type { Language } from "opscope/inspect";
import type { en } from "./en.js";

const KEY = "opscope.language";

/** Storage throws where a browser blocks it; the choice then lasts as long as the page. */
function stored(use: (storage: Storage) => string | null | void) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const preferred = stored((storage) => storage.getItem(KEY)) ?? navigator.language;

export const language = signal<Language>(preferred.startsWith("zh") ? "zh" : "en");

const words = signal<typeof en | null>(null);

/** Nothing is drawn before the first `speak` has ended. */
export const t = () => words.value as typeof en;

/** Only the language in use is fetched. */
export async function speak(chosen: Language) {
  const loaded = chosen === "zh" ? (await import("./zh.js")).zh : (await import("./en.js")).en;
  batch(() => {
    language.value = chosen;
    words.value = loaded;
  });
  document.documentElement.lang = chosen === "zh" ? "zh-Hans" : "en";
  document.title = `opscope · ${loaded.tagline}`;
}

export async function switchLanguage() {
  await speak(language.value === "en" ? "zh" : "en");
  stored((storage) => storage.setItem(KEY, language.value));
}
