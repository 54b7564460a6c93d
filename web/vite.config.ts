import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { openingWords } from "./opening-words.js";

const fixtures = new URL("../tests/oracle/fixtures/", import.meta.url);

/** How many answers of each real framework the tests replay. A fixture's first line is its header. */
function recordedCalls() {
  const counts: Record<string, number> = {};
  for (const name of readdirSync(fixtures).filter((file) => /^[^.]+(\.\d+)?(\.cases)?\.jsonl$/.test(file))) {
    const [header, ...calls] = readFileSync(new URL(name, fixtures), "utf8").trimEnd().split("\n");
    const { framework } = JSON.parse(header) as { framework: string };
    counts[framework] = (counts[framework] ?? 0) + calls.length;
  }
  return counts;
}

/** The worker only parses Python, and has no use for the grammar's colours. */
const withoutColours: Plugin = {
  name: "without-colours",
  load: (id) =>
    id.includes("@lezer/highlight/")
      ? "export const tags = new Proxy({}, { get: () => () => {} }), styleTags = () => () => null;"
      : null,
};

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  base: "./",
  cacheDir: "../build/vite",
  define: {
    RECORDED_CALLS: JSON.stringify(recordedCalls()),
    OPENING_WORDS: JSON.stringify(await openingWords()),
  },
  worker: {
    format: "es",
    plugins: () => [withoutColours],
    rolldownOptions: {
      // The page never loads the core engine, nor the Node module that the full one asks for under Node.
      external: [/engine\/core\.js$/, "module"],
      // No chunk imports the worker's entry, which a browser might then run a second time.
      output: {
        codeSplitting: { groups: [{ name: "service", test: /worker\/service\.ts$|engine\/full\.js$/ }] },
      },
    },
  },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
