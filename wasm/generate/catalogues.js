// Merges the rules' words into one catalogue a language. English comes in three parts: the API's own errors,
// which need no engine; those that `load()` can raise; and the rest.
import { mkdirSync, writeFileSync } from "node:fs";
import { readRules } from "./rules.js";

const folder = "wasm/src/generated";
const rules = readRules();

/** @param {import("./rules.js").Rule} rule */
function partOf({ quirk, file }) {
  if (file === "wasm/src/messages.json") return "api";
  return quirk || /^(engine\/(inspect|print|port)|wasm\/src\/python)\//.test(file) ? "rest" : "core";
}

/**
 * @param {string} name
 * @param {"en" | "zh"} language
 * @param {import("./rules.js").Rule[]} chosen
 */
function write(name, language, chosen) {
  const words = JSON.stringify(Object.fromEntries(chosen.map((rule) => [rule.id, rule[language]])));
  writeFileSync(
    `${folder}/${name}.ts`,
    `const words: Record<string, string> = ${words};\nexport default words;\n`,
  );
}

mkdirSync(folder, { recursive: true });
for (const part of ["api", "core", "rest"]) {
  const chosen = rules.filter((rule) => partOf(rule) === part);
  write(`en-${part}`, "en", chosen);
}
write("zh", "zh", rules);
