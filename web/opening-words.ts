// The catalogues of rules are a tenth of the page's scripts, and the first screen needs a few lines of them.
// This runs the opening case at build time, to see which.
import { addWords } from "opscope/inspect";
import { readRules } from "../wasm/generate/rules.js";
import { OPENING } from "./src/gallery/starters.js";
import { service } from "./src/worker/service.js";

export async function openingWords() {
  const rules = readRules();
  const tagOf = (id: string) => `⟦${id}⟧`;
  await service.prepare("en");
  addWords("en", Object.fromEntries(rules.map(({ id, en }) => [id, tagOf(id) + en])));
  const { scene } = await service.analyse({ ...OPENING, slices: {}, language: "en", isOpening: false });
  const shown = JSON.stringify([scene, scene.comparison?.columns.map((_, column) => service.advise(column))]);
  const used = rules.filter(({ id }) => shown.includes(tagOf(id)));
  const wordsIn = (language: "en" | "zh") =>
    Object.fromEntries(used.map((rule) => [rule.id, rule[language]]));
  return { en: wordsIn("en"), zh: wordsIn("zh") };
}
