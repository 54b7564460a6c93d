// npm run lint -- [FILE or FOLDER…]
// The type checks read generated types, so build first.
import { execFileSync } from "node:child_process";
import { compile } from "./lib/cmake.js";
import { announce, fail, succeeds } from "./lib/process.js";
import { listSources } from "./lib/sources.js";
import { usePythonLinters, useToolchain } from "./lib/tools.js";

const { cpp, python, scripts, prettier } = listSources(process.argv.slice(2));
/** @type {string[]} */
const failed = [];

/**
 * Runs a checker unless none of the chosen files is its concern.
 * @param {string[]} command
 * @param {string[]} files
 * @param {string[]} [args] what follows the command, if not the files
 */
function check(command, files, args = files) {
  if (files.length === 0) return;
  announce(command.join(" "));
  if (!succeeds([...command, ...args])) failed.push(command.join(" "));
}

/**
 * @param {string[]} files
 * @param {RegExp} pattern
 */
const only = (files, pattern) => files.filter((file) => pattern.test(file));

useToolchain();
check(["clang-format", "--dry-run", "--Werror"], cpp);
check(["prettier", "--check"], prettier);
check(["eslint", "--max-warnings=0", "--no-warn-ignored"], scripts);
check(["tsc", "--project", "."], only(scripts, /^(scripts|wasm\/generate)\//), []);
check(["tsc", "--project", "wasm", "--noEmit"], only(scripts, /^wasm\/src\//), []);
check(["tsc", "--project", "web"], only(scripts, /^web\//), []);

// The WebAssembly build is the one that compiles the engine, its bindings and its tests.
const units = only(cpp, /^(engine|wasm|tests)\/.*\.cpp$/);
if (units.length > 0) compile("lint", ["build.ninja"]); // lists files added since
const sysroot = `${execFileSync("em-config", ["CACHE"], { encoding: "utf8" }).trim()}/sysroot`;
const emscripten = [
  "--target=wasm32-unknown-emscripten",
  `--sysroot=${sysroot}`,
  `-isystem${sysroot}/include/compat`,
  "-Qunused-arguments",
];
check(
  ["run-clang-tidy", "-quiet", "-p", "build/lint", ...emscripten.map((flag) => `-extra-arg=${flag}`)],
  units,
);
const examples = only(cpp, /^examples\//);
check(["clang-tidy", "--quiet"], examples, [...examples, "--", "-std=c++20", "-Iengine"]);

if (python.length > 0) usePythonLinters();
check(["ruff", "format", "--check"], python);
check(["ruff", "check"], python);
check(["mypy"], only(python, /^tests\/oracle\//));

if (failed.length > 0) fail(`Failed: ${failed.join("; ")}\n\`npm run format\` mends formatting.`);
