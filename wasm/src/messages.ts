import api from "./generated/en-api.js";

export type Language = "en" | "zh";

/** A rule or quirk, with the values that it concerns. */
export interface Note {
  rule: string;
  details: Record<string, unknown>;
}

const catalogues: Record<Language, Map<string, string>> = {
  en: new Map(Object.entries(api)),
  zh: new Map(),
};

/** Gives rules their words, by id. `{name}` stands for a detail. */
export function addWords(language: Language, words: Readonly<Record<string, string>>): void {
  for (const [rule, text] of Object.entries(words)) catalogues[language].set(rule, text);
}

/** `load()` fetches only the English words of the errors that the core engine can raise. */
export async function loadCoreWords(): Promise<void> {
  addWords("en", (await import("./generated/en-core.js")).default);
}

export async function loadLanguage(language: Language): Promise<void> {
  const [{ default: words }] = await Promise.all(
    language === "en" ? [import("./generated/en-rest.js"), loadCoreWords()] : [import("./generated/zh.js")],
  );
  addWords(language, words);
}

const mostItemsShown = 24;

function show(value: unknown, language: Language): string {
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number" && !Number.isFinite(value))
    return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  if (Array.isArray(value)) {
    const items = value.slice(0, mostItemsShown).map((item) => show(item, language));
    if (value.length > mostItemsShown) items.push("…");
    const areWords = value.length > 0 && value.every((item) => typeof item === "string" && item !== "Tensor");
    if (areWords) return items.join(language === "zh" ? "、" : ", ");
    return `(${items.join(", ")}${items.length === 1 ? "," : ""})`;
  }
  if (typeof value === "object") {
    if ("rule" in value && "details" in value) return message(value as Note, language);
    return `{${Object.entries(value)
      .map(([key, item]) => `${key}: ${show(item, language)}`)
      .join(", ")}}`;
  }
  return String(value as string | number | bigint);
}

/** The words for a note. A detail that is itself a note is worded in place. */
export function message({ rule, details }: Note, language: Language = "en"): string {
  const text = catalogues[language].get(rule) ?? catalogues.en.get(rule) ?? rule;
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) =>
    Object.hasOwn(details, name) ? show(details[name], language) : placeholder,
  );
}
