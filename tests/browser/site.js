// The built page, served under a sub-path as a static host would, for the tests and the benchmark.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { useBrowser } from "../../scripts/lib/tools.js";

export const PAGE_FOLDER = fileURLToPath(new URL("../../dist/web/", import.meta.url));

const PREFIX = "/some/sub-path";
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:";

export async function serve(folder = PAGE_FOLDER, policy = POLICY) {
  const files = sirv(folder);
  /** The path of every file asked for, by the page or its worker. */
  const requested = [];
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", policy);
    if (!request.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(PREFIX.length);
    requested.push(request.url);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${PREFIX}/`, requested, close };
}

/** Waits until the pictures and the advice under them belong to the text. */
export async function settled(page) {
  await page.locator('[data-status="idle"][data-advised="true"]').waitFor({ state: "attached" });
}

/** Reaches for the editor, and waits until CodeMirror has replaced its stand-in. */
export async function wakeEditor(page) {
  await page.locator(".code .editor").hover();
  await page.locator(".code .cm-editor").waitFor();
}

/** Chromium, for the scripts that run outside the test runner. */
export function launch() {
  useBrowser();
  return chromium.launch({ executablePath: process.env.OPSCOPE_CHROMIUM });
}

/** The fragment of a link to a snippet. */
export function linkTo(source, frameworks) {
  const columns = frameworks.map((framework) => ({ framework }));
  const state = JSON.stringify({ source, step: null, columns, guesses: {}, files: [] });
  return `#v1.${deflateSync(state).toString("base64url")}`;
}
