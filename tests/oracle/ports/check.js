// Runs each source program in its real framework, and each port of it in the real target.
import { readFileSync, writeFileSync } from "node:fs";
import { port } from "opscope/python";
import { runPython } from "../frameworks.js";
import { decodeNumber, readRecording } from "../recording.js";
import { Draw } from "../snippets/draw.js";
import { PATIENT, sourceCases, splitProgram } from "./cases.js";

const MOST_DECLINED = 0.05;
/** Enough drawn calls that `count` of them are valid and get a port. */
const DRAWN_PER_PORT = 2;
const tolerances = JSON.parse(readFileSync(new URL("../tolerances.json", import.meta.url), "utf8"));

const isReal = ({ id, borrows }) => !borrows && !id.includes("@");

function runPrograms(framework, programs) {
  const [input, output] = ["programs", "outcomes"].map((what) => `build/oracle/ports-${what}.json`);
  writeFileSync(input, JSON.stringify(programs));
  runPython(framework, ["-m", "oracle.ports", framework.folder, input, output]);
  return JSON.parse(readFileSync(output, "utf8")).map((outcome) => outcome?.runs ?? [{ error: "crash" }]);
}

async function casesOf(framework, { count, seed, only }) {
  const path = `build/oracle/ports-${framework.id}.jsonl`;
  const settings = [`--count=${count * DRAWN_PER_PORT}`, `--seed=${seed}`, `--only=${only}`];
  runPython(framework, [
    "-m",
    "oracle",
    "draw",
    `--folder=${framework.folder}`,
    `--id=${framework.id}`,
    `--out=${path}`,
    ...settings,
  ]);
  const cases = await sourceCases(readRecording(path), new Draw(seed));
  const outcomes = runPrograms(
    framework,
    cases.map(({ source, variables, fresh }) => ({
      ...splitProgram(source),
      variables,
      fresh,
      isSource: true,
    })),
  );
  // Written out with contiguous inputs, a call is now and then no longer valid.
  return cases
    .map((one, i) => ({ ...one, expected: outcomes[i] }))
    .filter(({ expected }) => !expected[0].error)
    .map((one) => {
      if (one.also && one.expected[0].variables.y) one.expected[0].variables.y.also = one.also;
      return one;
    });
}

function sameTensor(expected, got, dtypes) {
  if (got?.shape.join() !== expected.shape.join()) return false;
  const allowed = Math.max(
    ...[...dtypes, expected.tensor, got.tensor].map((dtype) => tolerances[dtype] ?? 0),
  );
  const isClose = (a, b) =>
    String(a) === String(b) ||
    (expected.tensor in tolerances &&
      Number.isFinite(a) &&
      Math.abs(Number(a) - Number(b)) <= allowed * (1 + Math.abs(Number(a))));
  // `also` holds what a product gives in another order of its sums.
  return expected.data.every((json, i) =>
    [json, ...(expected.also?.[i] ?? [])].some((one) =>
      isClose(decodeNumber(one), decodeNumber(got.data[i])),
    ),
  );
}

/** What is wrong with one run, if anything. Where the source refuses the fresh values, nothing can be. */
function fault(expected, got, dtypes) {
  if (!expected || expected.error) return undefined;
  if (got.error) return got.error;
  const name = Object.keys(expected.variables).find(
    (name) => expected.variables[name] && !sameTensor(expected.variables[name], got.variables[name], dtypes),
  );
  return (
    name &&
    `${name} is ${JSON.stringify(got.variables[name])}, not ${JSON.stringify(expected.variables[name])}`
  );
}

/** Fresh integers could break a condition on indices or settings. Fresh floats break none. */
const freshSetFor = ({ rules }) => (rules.some(({ rule }) => /index|settings|narrow/.test(rule)) ? 1 : 0);

async function portsOf(cases, target, count) {
  const ported = [];
  const declined = [];
  for (const one of cases) {
    if (ported.length === count) break;
    const result = await port(one.source, target.id, PATIENT);
    (result.fidelity === "none" ? declined : ported).push({ ...one, ...result });
  }
  return { ported, declined };
}

/** Whether every pair has enough ports, none wrong and few declined. The details go to build/oracle/ports.txt. */
export async function checkPorts(allSources, allTargets, settings) {
  const sources = [];
  for (const framework of allSources.filter(isReal))
    sources.push({ id: framework.id, cases: await casesOf(framework, settings) });
  const report = [];
  let passes = true;
  for (const target of allTargets.filter(isReal)) {
    const pairs = [];
    for (const { id, cases } of sources)
      if (id !== target.id) pairs.push({ id, ...(await portsOf(cases, target, settings.count)) });
    const programs = pairs.flatMap(({ ported }) =>
      ported.map((one) => ({
        ...splitProgram(one.code),
        variables: one.variables,
        // Values that the source refuses, such as a stray index, may crash the target.
        fresh: one.expected[1 + freshSetFor(one)].error ? [] : [one.fresh[freshSetFor(one)]],
      })),
    );
    const outcomes = runPrograms(target, programs);
    for (const { id, ported, declined } of pairs) {
      const faults = outcomes.splice(0, ported.length).map(([asWritten, fresh], i) => {
        const { expected, dtypes } = ported[i];
        return (
          fault(expected[0], asWritten, dtypes) ??
          fault(expected[1 + freshSetFor(ported[i])], fresh, dtypes)?.replace(/^/, "with fresh values: ")
        );
      });
      const wrong = faults.flatMap((what, i) => (what ? [{ ...ported[i], what }] : []));
      const share = declined.length / (declined.length + ported.length);
      const exact = ported.filter(({ fidelity }) => fidelity === "exact").length;
      console.log(
        `${id} → ${target.id}: ${ported.length} ports (${exact} exact), ${wrong.length} wrong, ${(100 * share).toFixed(1)}% declined`,
      );
      passes &&= wrong.length === 0 && share <= MOST_DECLINED && ported.length === settings.count;
      for (const { source, code, what, notes } of wrong)
        report.push(`=== WRONG ${id} → ${target.id}: ${what}\n${source}---\n${code}${notes.join("\n")}\n`);
      for (const { source, notes } of declined)
        report.push(`=== DECLINED ${id} → ${target.id}: ${notes[0]}\n${source}`);
    }
    writeFileSync("build/oracle/ports.txt", report.join("\n"));
  }
  console.log(
    `Ports: --seed ${settings.seed}. Those that are wrong or declined are in build/oracle/ports.txt.`,
  );
  return passes;
}
