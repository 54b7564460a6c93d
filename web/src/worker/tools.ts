import { OpscopeError } from "opscope";
import { addWords, inspect, type Language, loadFull, loadLanguage, type Note } from "opscope/inspect";
import { sideBySide } from "opscope/python";

/** The words of the few rules that the opening case shows. The build finds them. */
declare const OPENING_WORDS: Record<Language, Record<string, string>>;

export const engine = Promise.all([loadFull({ words: false }), sideBySide()]).then(([ops, side]) => {
  const inspector = inspect(ops);
  return { ops, side, inspector, frameworks: inspector.frameworks() };
});

const catalogues: Partial<Record<Language, Promise<void>>> = {};

/** English is needed in any language, since a snippet can print the exception that it caught. */
export const loadWords = (language: Language) =>
  Promise.all((["en", language] as const).map((each) => (catalogues[each] ??= loadLanguage(each))));

/** The engine, and its words in one language. */
export async function toolsFor(language: Language, isOpening: boolean) {
  if (isOpening) addWords(language, OPENING_WORDS[language]);
  else await loadWords(language);
  const loaded = await engine;
  return { ...loaded, say: (note: Note) => loaded.inspector.message(note, language) };
}

export type Tools = Awaited<ReturnType<typeof toolsFor>>;

/** Answers null where the engine declines a question, as it does past its limit on work. */
export function unlessRefused<T>(question: () => T): T | null {
  try {
    return question();
  } catch (error) {
    if (error instanceof OpscopeError) return null;
    throw error;
  }
}
