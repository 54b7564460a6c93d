// The playground in Chromium: what a first visit fetches, and how soon pictures follow a load or a slider.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launch, linkTo, PAGE_FOLDER, serve, settled, wakeEditor } from "../browser/site.js";
import { publish } from "./shared.js";
import { median } from "./timing.js";

const LOADS = 5;
const IDLE_MS = 1000;
const MOVES = 30;
const WARM_UP_MOVES = 10;
const SEVEN = ["torch", "mindspore", "paddle", "numpy", "tensorflow", "jax", "onnx"];
const VIEWPORT = { width: 1440, height: 900 };

function gzipped(paths) {
  const sizeOf = (path) =>
    gzipSync(readFileSync(PAGE_FOLDER + (path.slice(1) || "index.html")), { level: 9 }).length;
  return [...new Set(paths)].reduce((sum, path) => sum + sizeOf(path), 0) / 1000;
}

/** Runs in the page. Resolves once a change to the pictures has been through style, layout and paint. */
function watchPictures() {
  // A frame's work starts with the first callback in it, which may be the editor's.
  const request = requestAnimationFrame;
  let frame = {};
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (time !== frame.time) frame = { time, began: performance.now() };
      callback(time);
    });
  window.nextPictures = () =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector('[data-status="idle"]') || !document.querySelector(".column .picture"))
          return;
        observer.disconnect();
        queueMicrotask(() => {
          // A hit test brings style, layout and the paint properties up to date. The browser makes one for the
          // pointer before a frame's first callback, which would do that work off the clock.
          document.elementFromPoint(0, 0);
          const ready = performance.now();
          // The wait for the display's next frame is not the page's work, and is left out.
          requestAnimationFrame(() => {
            const { began } = frame;
            const painted = () => resolve(ready + performance.now() - began);
            scheduler.postTask(painted, { priority: "user-blocking" });
          });
        });
      });
      // Recording every change to the pictures would itself take a part of what is measured.
      const status = document.querySelector("[data-status]");
      observer.observe(status ?? document, { subtree: true, childList: true, attributes: true });
    });
  window.firstPictures = window.nextPictures();
}

async function open(browser, url, locale = "en-US") {
  const page = await browser.newPage({ viewport: VIEWPORT, locale });
  await page.addInitScript(watchPictures);
  await page.goto(url);
  const milliseconds = await page.evaluate(() => window.firstPictures);
  await settled(page);
  return { page, milliseconds };
}

/** Every byte that the server is asked for, by the page or its worker, until it has been idle for a while. */
async function firstLoad(browser, site, fragment, locale, act = () => {}) {
  site.requested.length = 0;
  const { page } = await open(browser, site.url + fragment, locale);
  await act(page);
  for (let seen = 0; seen < site.requested.length; await page.waitForTimeout(IDLE_MS))
    seen = site.requested.length;
  await page.close();
  return gzipped(site.requested);
}

async function sliderRepaint(browser, url, source) {
  const { page } = await open(browser, url + linkTo(source, SEVEN));
  // A move costs more once the editor proper has to follow it.
  await wakeEditor(page);
  const times = await page.getByRole("slider", { name: "kernel_size" }).evaluate(async (slider, moves) => {
    const taken = [];
    for (let move = 0; move < moves; move++) {
      const painted = window.nextPictures();
      const started = performance.now();
      slider.value = move % 2 ? 3 : 2;
      slider.dispatchEvent(new Event("input"));
      taken.push((await painted) - started);
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    return taken;
  }, WARM_UP_MOVES + MOVES);
  const drawn = await page.locator('.column:has([data-pane="output0"])').count();
  await page.close();
  return { milliseconds: median(times.slice(WARM_UP_MOVES)), drawn };
}

const [site, browser] = await Promise.all([serve(), launch()]);
const loads = [];
for (let i = 0; i < LOADS; i++) {
  const { page, milliseconds } = await open(browser, site.url);
  loads.push(milliseconds);
  await page.close();
}
const call = (shape, layer) => `import torch\nx = torch.randn(${shape})\ny = torch.nn.${layer}(3)(x)`;
const small = await sliderRepaint(browser, site.url, call("1, 1, 10", "MaxPool1d"));
const large = await sliderRepaint(browser, site.url, call("1, 3, 224, 224", "MaxPool2d"));
const english = await firstLoad(browser, site, "", "en-US");
const chinese = await firstLoad(browser, site, "", "zh-CN");
const linked = await firstLoad(browser, site, linkTo(call("1, 1, 10", "MaxPool1d"), SEVEN), "en-US");
const edited = await firstLoad(browser, site, "", "en-US", wakeEditor);
await browser.close();
site.close();

const row = (value, unit, target) => ({ measured: Number(value.toFixed(1)), target, unit });
publish("page", {
  "first load, in English": row(english, "KB gzipped", 500),
  "first load, in Chinese": row(chinese, "KB gzipped", 500),
  "first load of a share link": row(linked, "KB gzipped", "-"),
  "once the pointer has reached the editor": row(edited, "KB gzipped", "-"),
  "first pictures, empty cache": row(median(loads), "ms", 500),
  [`slider, 7 columns (${small.drawn} with a result), 1×1×10`]: row(small.milliseconds, "ms", 16),
  [`slider, 7 columns (${large.drawn} with a result), 1×3×224×224`]: row(large.milliseconds, "ms", 100),
});
