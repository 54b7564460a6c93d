// npm run fuzz -- [TARGET…] [libFuzzer's FLAG or an INPUT file…]
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./lib/cmake.js";
import { announce, chooseSteps, root, run } from "./lib/process.js";
import { useToolchain } from "./lib/tools.js";

const ENGINE_TARGETS = ["call", "einsum"];
const READER_TARGETS = ["snippets", "tensors", "npy", "links"];
const FLAGS = ["-max_total_time=600", "-timeout=30", "-max_len=256", "-len_control=0", "-rss_limit_mb=4096"];

const { chosen, rest } = chooseSteps([...ENGINE_TARGETS, ...READER_TARGETS], process.argv.slice(2));
const flags = [...FLAGS, ...rest];

/** @param {string} name */
const flag = (name) => flags.findLast((given) => given.startsWith(`-${name}=`))?.split("=")[1];

/** @param {string} target */
function libFuzzer(target) {
  const replays = rest.some((argument) => !argument.startsWith("-"));
  compile("fuzz", ["fuzzer"]);
  if (replays) process.env.OPSCOPE_FUZZ_SHOW = "1";
  process.env.OPSCOPE_FUZZ_TARGET = target;
  const corpus = `build/fuzz/${target}`;
  mkdirSync(join(root, corpus), { recursive: true });
  run(
    ["build/fuzz/fuzzer", `-artifact_prefix=${corpus}-`, ...flags, ...(replays ? [] : [corpus])],
    `To see the call: npm run fuzz -- ${target} THE_FILE_NAMED_ABOVE`,
  );
}

/** @param {string} target */
function fastCheck(target) {
  process.env.OPSCOPE_FUZZ_SECONDS = flag("max_total_time");
  process.env.OPSCOPE_FUZZ_SEED = flag("seed") ?? String(Date.now() % 2 ** 30);
  run(
    ["vitest", "run", `tests/js/fuzz/${target}.test.ts`],
    `To see it again: npm run fuzz -- ${target} -max_total_time=0 -seed=THE_SEED_NAMED_ABOVE`,
  );
}

useToolchain();
for (const target of chosen) {
  announce(`Fuzzing: ${target}`);
  (ENGINE_TARGETS.includes(target) ? libFuzzer : fastCheck)(target);
}
