// Makes what `load()` fetches small, for pages that use the module without a bundler. The modules at the top
// of dist/ move into one minified file, and each leaves its exports behind for the other entry points.
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { build } from "rolldown";
import { root } from "./lib/process.js";

const folder = join(root, "dist");
// threads.js must keep its comments, which are hints to bundlers. The others are no part of `load()`.
const keptWhole = ["threads", "cli", "inspect"];
const modules = readdirSync(join(root, "wasm/src"))
  .map((file) => parse(file))
  .filter(({ name, ext }) => ext === ".ts" && !keptWhole.includes(name))
  .map(({ name }) => name);

// A console shows a class by its name.
const keepNames = { class: true, function: false };
const minify = { compress: { target: "es2022", keepNames }, mangle: { keepNames } };

/** @param {string[]} names @param {import("rolldown").InputOptions["external"]} external */
function rewrite(names, external, output = {}) {
  const input = Object.fromEntries(names.map((name) => [name, join(folder, `${name}.js`)]));
  return build({ input, external, output: { dir: folder, minify, ...output } });
}

await rewrite(modules, [/engine\/core\.js$/, /threads\.js$/, /generated\/(?!en-api)/], {
  chunkFileNames: "[name].js",
  codeSplitting: {
    groups: [{ name: "api", test: (/** @type {string} */ path) => !path.endsWith("index.js") }],
  },
});
await rewrite(["engine/core", "generated/en-core"], ["module"]);
