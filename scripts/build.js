// npm run build -- [wasm] [module] [page] [--quick]
import { rmSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./lib/cmake.js";
import { announce, chooseSteps, fail, root, run } from "./lib/process.js";
import { useToolchain } from "./lib/tools.js";

const args = process.argv.slice(2);
const link = args.includes("--quick") ? "quick" : "release";

/** @type {Record<string, () => void>} */
const steps = {
  wasm() {
    compile("wasm", [`core_${link}`, `full_${link}`, ...(link === "release" ? ["threaded"] : [])]);
    run(["cmake", "--install", "build/wasm", "--component", link, "--prefix", "dist"]);
  },
  module() {
    run(["node", "wasm/generate/catalogues.js"]);
    run(["tsc", "--project", "wasm"]);
    run(["node", "scripts/bundle.js"]);
    run(["node", "wasm/generate/types.js"]);
  },
  page() {
    run(["vite", "build", "--config", "web/vite.config.ts"]);
    run(["node", "scripts/notices.js"]);
  },
};

const names = Object.keys(steps);
const { chosen, rest } = chooseSteps(
  names,
  args.filter((arg) => arg !== "--quick"),
);
if (rest.length > 0) fail(`Unknown argument "${rest[0]}". Choose from: ${names.join(", ")}, --quick.`);

useToolchain();
// A whole build starts clean, so the output of a deleted source is never packed.
if (chosen.length === names.length) rmSync(join(root, "dist"), { recursive: true, force: true });
for (const name of chosen) {
  announce(`Building: ${name}`);
  steps[name]();
}
