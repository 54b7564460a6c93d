// Everything that the page can ask of the worker.
import type { Language } from "opscope/inspect";
import { execute, executeBare, readTensor } from "opscope/python";
import { elementCount, indexAt } from "../box.js";
import type { ArrayData } from "../files/array.js";
import { type Focus, OUTPUT, type Scene } from "../scene.js";
import type { Case } from "../state/case.js";
import { problemOf } from "./column.js";
import { complete } from "./completion.js";
import { isResult } from "./sheet.js";
import { mainOperation, operationsOf, runSnippet, whichDiffer } from "./snippet.js";
import { type Setting, Study } from "./study.js";
import { engine, loadWords, toolsFor } from "./tools.js";

const QUIET_MS = 200;
const MOST_PRINTED = 20_000;

export interface Progress {
  done: number;
  total: number;
}

export interface EditableCell extends ArrayData {
  name: string;
  index: number;
}

interface Job extends Case, Setting {
  language: Language;
  /** The case that the page opens with, untouched. */
  isOpening: boolean;
}

let spoken: Language = "en";
let study: Study | null = null;
let lastRun = { code: "", framework: "torch" };
let report: (progress: Progress) => void = () => {};

async function analyse(job: Job) {
  const tools = await toolsFor((spoken = job.language), job.isOpening);
  const started = performance.now();
  const session = job.isOpening
    ? await executeBare(job.source, job.columns[0].framework)
    : await runSnippet(tools, job.source, { guesses: job.guesses, inputs: job.files });
  const operations = operationsOf(tools, session);
  const following = job.columns.flatMap(({ framework, code }) => (code === undefined ? framework : []));
  const differing = whichDiffer(tools, operations, following);
  const step =
    job.step !== null && operations[job.step] ? job.step : mainOperation(tools, operations, differing);
  const scene: Scene = {
    problem: session.error && problemOf(tools, session.error),
    stdout: session.stdout.slice(0, MOST_PRINTED),
    guesses: session.guesses.map((guess) => ({ ...guess, message: tools.say(guess) })),
    wrongClaims: session.claims.filter(({ verdict }) => verdict === "differs"),
    steps: operations.map(({ call }, i) => ({
      name: call.name.split(".").at(-1) ?? "",
      differs: differing[i],
    })),
    step,
    comparison: null,
  };
  if (!session.error) lastRun = { code: session.code, framework: session.framework };
  if (step < 0) session.dispose();
  else {
    study?.dispose();
    study = new Study(tools, session, operations[step], operations, job);
    scene.comparison = await study.compare((done, total) => {
      if (performance.now() - started > QUIET_MS) report({ done, total });
    });
  }
  return { scene, frameworks: tools.frameworks };
}

/** A cell of a small input, reached directly or through a view of it. */
function editableCell({ key, at }: Focus, most: number): EditableCell | null {
  const sheet = study?.sides[0].sheet;
  const frame = sheet?.frameOf(key);
  const cell = frame ? frame.cellAt(indexAt(frame.pane, at)) : -1;
  if (!study || !sheet || !frame || cell < 0) return null;
  const origin = sheet.explanation.origin(frame.node.id, cell);
  const input = study.inputs.find((candidate) => candidate.key === `input${origin.node}`);
  const node = sheet.nodes[origin.node];
  const copied = isResult(key) && sheet.nodes[frame.node.id].owner !== node.owner;
  const data = input && !copied && elementCount(node.shape) <= most && sheet.explanation.data(node.id);
  return data ? { name: input.name, shape: node.shape, dtype: node.dtype, index: origin.cell, data } : null;
}

/** A column's first result. */
function result(index: number): ArrayData | null {
  const sheet = study?.sides[index].sheet;
  if (!sheet?.frameOf(OUTPUT)) return null;
  const { id, shape } = sheet.nodes[sheet.results[0]];
  const values = sheet.resultData(id);
  return values && { shape, ...values };
}

async function readPrinted(text: string): Promise<ArrayData | null> {
  const printed = /[[(]/.test(text) ? readTensor(text) : null;
  if (!printed?.data) return null;
  const { ops } = await engine;
  const { shape, dtype } = printed;
  const cells = Array.from<number | bigint>(printed.data);
  return { shape: [...shape], dtype, data: ops.scope(() => ops.tensor(cells, shape, dtype).data()) };
}

/** For a question whose answer may need more words than the opening case's. */
const worded =
  <T>(question: (column: number) => T) =>
  async (column: number) => {
    await loadWords(spoken);
    return question(column);
  };

export const service = {
  analyse,
  editableCell,
  result,
  readPrinted,
  /** Fetches what any case but the opening one needs. */
  prepare: async (language: Language) =>
    void (await Promise.all([loadWords(language), execute("").then((session) => session.dispose())])),
  onProgress: (listener: typeof report) => void (report = listener),
  light: (focus: Focus) => study?.light(focus) ?? [],
  advise: (column: number) => study?.advise(column) ?? null,
  shrink: worded((column) => study?.search(column) ?? null),
  program: worded((column) => study?.program(column) ?? null),
  complete: async (before: string) => complete(await engine, before, lastRun.code, lastRun.framework),
};

export type Service = typeof service;
