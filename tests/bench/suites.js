// What is measured in one host. Libraries take turns row by row, so that a ratio compares neighbouring moments.
import { cliffs, rowsOf } from "./rows.js";
import { bestOf, byMode, isFarBehind, median } from "./timing.js";

const ROUNDS = 7;
const COLD_ROWS = [
  "tiny max pool",
  "max 2-D k3 s2 p1",
  "scatter, last axis",
  "bkhw,bckhw->bchw",
  "matmul 576",
];
const THREADED_ROWS = ["matmul 1000", "attention bhqd,bhkd->bhqk", "permuted abcd,dbef->aecf"];

async function started(host, name, threads = 1) {
  const runner = await host.open();
  return { ...runner, name, loadMs: await runner.call("start", { name, threads }) };
}

/**
 * Times `ours`, a list of runners, and each peer whose result agrees with theirs. All take turns for some rounds, so
 * that a slow stretch of the machine falls on everybody or on nobody's median.
 */
async function race(ours, peers, request) {
  const rounds = new Map();
  const play = async (runner) => {
    const times = await runner.call("round", request);
    if (times) rounds.set(runner, [...(rounds.get(runner) ?? []), times]);
  };
  const medianOf = (runner) => byMode(rounds.get(runner), median);
  const timedPeers = () => peers.filter((peer) => rounds.has(peer));

  let entry;
  for (const runner of ours) {
    entry = await runner.call("enter", request);
    if (entry.problems.length > 0) throw new Error(`opscope fails on ${request.id}: ${entry.problems}`);
    await play(runner);
  }
  for (const peer of peers) {
    const toBeat = Math.min(
      1e9,
      ...timedPeers()
        .map(medianOf)
        .map(({ held, trip }) => trip ?? held),
    );
    const { problems } = await peer.call("enter", { ...request, expected: entry.digest, toBeat });
    for (const problem of problems)
      console.error(`  ${peer.name} on ${request.id}: ${problem.slice(0, 100)}`);
    await play(peer);
  }
  const close = timedPeers().filter(
    (peer) => !isFarBehind(medianOf(peer), bestOf(timedPeers().map(medianOf))),
  );
  for (let round = 1; round < ROUNDS; round++) {
    for (const runner of [...ours, ...close]) await play(runner);
  }
  return {
    opscope: { ...medianOf(ours[0]), extraBytes: entry.extraBytes },
    single: ours[1] && medianOf(ours[1]).held,
    peers: Object.fromEntries(timedPeers().map((peer) => [peer.name, medianOf(peer)])),
  };
}

async function withRunners(host, names, threads, use) {
  const runners = [];
  try {
    for (const name of ["opscope", ...names]) runners.push(await started(host, name, threads));
    return await use(runners[0], runners.slice(1));
  } finally {
    for (const runner of runners) await runner.close();
  }
}

export const suites = {
  rows: (host, { peers, seeds, pattern, ...settings }) =>
    withRunners(host, peers, 1, async (ours, others) => {
      const results = [];
      for (const seed of seeds) {
        for (const { id, family, target, isCopy } of rowsOf(seed).filter(({ id }) => pattern.test(id))) {
          const request = { seed, id, ...settings };
          const result = { seed, id, family, target, isCopy, ...(await race([ours], others, request)) };
          if (peers.length > 1 && Object.keys(result.peers).length === 0)
            throw new Error(`No peer confirms ${id}`);
          results.push({ ...result, limit: await ours.call("limit", request) });
        }
      }
      return results;
    }),

  cliffs: (host, { seeds, pattern, budgetMs }) =>
    withRunners(host, [], 1, async (ours) => {
      const results = [];
      for (const seed of seeds) {
        for (const cliff of cliffs.filter(({ id }) => pattern.test(id))) {
          results.push({ ...cliff, seed, slowdown: await ours.call("cliff", { ...cliff, seed, budgetMs }) });
        }
      }
      return results;
    }),

  async cold(host, { peers, seeds: [seed] }) {
    const results = [];
    for (const name of ["opscope", ...peers]) {
      const runner = await started(host, name);
      const times = { load: runner.loadMs };
      for (const id of COLD_ROWS) times[id] = await runner.call("cold", { seed, id });
      await runner.close();
      results.push({ name, times });
    }
    return results;
  },

  threads: (host, { peers, seeds, budgetMs }) =>
    withRunners(host, peers, 2, (ours, others) =>
      withRunners(host, [], 1, async (single) => {
        const results = [];
        for (const seed of seeds) {
          for (const id of THREADED_ROWS) {
            const request = { seed, id, budgetMs: 8 * budgetMs, heldOnly: true };
            results.push({ seed, id, ...(await race([ours, single], others, request)) });
          }
        }
        return results;
      }),
    ),

  download: (host) => host.download(),
};
