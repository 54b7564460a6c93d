import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { announce, fail, root, run } from "../../scripts/lib/process.js";
import { installNpmPackages } from "../../scripts/lib/tools.js";
import { chartOf } from "./chart.js";
import { hosts } from "./hosts.js";
import { markdownOf, NAMES, scriptTable } from "./report.js";
import { limitsFile, resultsFolder } from "./shared.js";
import { suites } from "./suites.js";

const SCRIPTS = ["python", "page"];
const CHOICES = {
  suites: [...Object.keys(suites), ...SCRIPTS],
  hosts: Object.keys(hosts),
  peers: Object.keys(NAMES).slice(1),
};
const USAGE = `Usage: npm run bench -- [options]
  --suites LIST  any of ${CHOICES.suites}
  --hosts LIST   any of ${CHOICES.hosts}
  --peers LIST   any of ${CHOICES.peers}, or "" for none
  --rows REGEX   only the rows whose names match
  --seeds LIST   0 (the default) gives round shapes; other numbers perturb them
  --short        held times only
  --no-build     time dist/ as it is
  --write        put the results into docs/performance.md and its chart`;

function readOptions() {
  const text = (value) => ({ type: "string", default: String(value) });
  const flag = { type: "boolean" };
  const lists = Object.fromEntries(Object.entries(CHOICES).map(([name, all]) => [name, text(all)]));
  try {
    const { values } = parseArgs({
      options: { ...lists, rows: text(""), seeds: text(0), short: flag, "no-build": flag, write: flag },
    });
    for (const [name, all] of Object.entries(CHOICES)) {
      values[name] = values[name].split(",").filter(Boolean);
      const unknown = values[name].find((item) => !all.includes(item));
      if (unknown) throw new Error(`--${name} does not take "${unknown}"`);
    }
    if (!/^\d+(,\d+)*$/.test(values.seeds)) throw new Error("--seeds takes whole numbers");
    return { ...values, seeds: values.seeds.split(",").map(Number), pattern: new RegExp(values.rows) };
  } catch (error) {
    return fail(`${error.message}\n\n${USAGE}`);
  }
}

function buildLimits() {
  const source = join(import.meta.dirname, "limits.cpp");
  if (existsSync(limitsFile) && statSync(limitsFile).mtimeMs > statSync(source).mtimeMs) return;
  run([
    "em++",
    source,
    "-o",
    limitsFile,
    ..."-O2 -msimd128 --no-entry -sINITIAL_MEMORY=128MB -Wno-version-check".split(" "),
  ]);
}

async function measureIn(hostName, { suites: chosen, peers, seeds, pattern, short }) {
  const measured = { results: {} };
  for (const suite of Object.keys(suites).filter((name) => chosen.includes(name))) {
    if (suite === "download" && hostName !== "chromium") continue;
    announce(`${hostName}: ${suite}`);
    const host = await hosts[hostName]({ optimised: suite !== "cold", isolated: suite === "threads" });
    // In Node the peers have no threads to compare with.
    const rivals = suite === "threads" && hostName === "node" ? [] : peers;
    try {
      measured.version = host.version;
      measured.results[suite] = await suites[suite](host, {
        peers: rivals,
        seeds,
        pattern,
        budgetMs: 12,
        heldOnly: short,
      });
    } finally {
      await host.close();
    }
  }
  return measured;
}

/** Replaces what stands between `<!-- block -->` and `<!-- /block -->`. */
function writeBlock(block, parts) {
  const page = join(root, "docs/performance.md");
  const [start, end] = [`<!-- ${block} -->`, `<!-- /${block} -->`];
  const text = [start, ...parts, end].join("\n\n");
  writeFileSync(
    page,
    readFileSync(page, "utf8").replace(new RegExp(`${start}.*${end}`, "s"), () => text),
  );
  run(["prettier", "--write", page]);
}

function writeResults(measured, seeds) {
  const machine = `Measured on ${cpus()[0].model.trim()} (${cpus().length} cores), with seeds ${seeds.join(", ")}.`;
  writeBlock("results", [machine, ...measured.map(markdownOf)]);
  if (measured.at(-1).results.rows)
    writeFileSync(join(root, "docs/performance.svg"), chartOf(measured.at(-1)));
}

const options = readOptions();
installNpmPackages(import.meta.dirname);
if (!options["no-build"]) run(["node", "scripts/build.js"]);
buildLimits();

const measured = [];
for (const hostName of options.hosts) {
  const found = await measureIn(hostName, options);
  if (found.version === undefined) continue;
  measured.push(found);
  console.log(`\n${markdownOf(found)}`);
}
writeFileSync(join(resultsFolder, "results.json"), JSON.stringify(measured));
if (options.write && measured.length > 0) writeResults(measured, options.seeds);
for (const script of SCRIPTS.filter((name) => options.suites.includes(name))) {
  announce(script);
  run(["node", join(import.meta.dirname, `${script}.js`)]);
  if (options.write)
    writeBlock(script, [scriptTable(JSON.parse(readFileSync(join(resultsFolder, `${script}.json`))))]);
}
