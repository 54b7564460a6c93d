// Minifies what `load()` fetches, for pages that use the module without a bundler.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { minifySync } from "vite";
import { fail, root } from "./lib/process.js";

const folder = join(root, "dist");
// threads.js must keep its comments, which are hints to bundlers. No page loads the command.
const keptWhole = ["threads.js", "cli.js"];
const files = readdirSync(folder).filter((file) => file.endsWith(".js") && !keptWhole.includes(file));

for (const file of [...files, "engine/core.js"]) {
  const path = join(folder, file);
  // A console shows a class by its name.
  const keepNames = { class: true, function: false };
  const { code, errors } = minifySync(file, readFileSync(path, "utf8"), {
    module: true,
    compress: { target: "es2022", keepNames },
    mangle: { keepNames },
  });
  if (errors.length > 0) fail(`Could not minify ${file}: ${errors[0].message}`);
  writeFileSync(path, code);
}
