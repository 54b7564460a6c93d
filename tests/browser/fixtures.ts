import { test as base, expect } from "@playwright/test";
import { readRecording } from "../oracle/recording.js";
import { serve, settled, wakeEditor } from "./site.js";

export { expect };

/** The page as a user meets it. */
class Playground {
  constructor(
    readonly page,
    readonly url,
  ) {}

  get verdict() {
    return this.page.locator(".verdict");
  }

  get editor() {
    return this.page.locator(".code .cm-content");
  }

  /** Loads the page, and does nothing that a user would. */
  async visit(fragment = "") {
    await this.page.goto(this.url + fragment);
    await settled(this.page);
  }

  async open(fragment = "") {
    await this.visit(fragment);
    await wakeEditor(this.page);
  }

  column(framework) {
    return this.page.locator(`[data-framework="${framework}"]`);
  }

  cells(framework, pane = "output0") {
    return this.column(framework).locator(`[data-pane="${pane}"] .cell`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name) {
    await this.button(name).click();
    await settled(this.page);
  }

  async type(source) {
    await this.editor.fill(source);
    await settled(this.page);
  }

  async menu(framework, item) {
    await this.column(framework).locator(".menu > button").click();
    await this.button(item).click();
  }

  async download(action) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return Buffer.concat(await (await file.createReadStream()).toArray());
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Drops files on the page. Each is `{ name, bytes }`, or `{ name, image: [width, height] }`. */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle(async (given) => {
      const transfer = new DataTransfer();
      for (const { name, bytes, image } of given) {
        const canvas = image && new OffscreenCanvas(...image);
        const context = canvas?.getContext("2d");
        if (context) Object.assign(context, { fillStyle: "#c84" }).fillRect(0, 0, ...image);
        const type = name.endsWith("png") ? "image/png" : "image/jpeg";
        transfer.items.add(
          new File([canvas ? await canvas.convertToBlob({ type }) : new Uint8Array(bytes)], name),
        );
      }
      return transfer;
    }, files);
    await this.page.dispatchEvent(".app", "drop", { dataTransfer });
  }
}

export const shown = (numbers) => numbers.map((value) => `${value}`.replace("-", "−"));

/** What the real framework answered to one of the named cases. */
export function recorded(framework, id) {
  const { lines } = readRecording(new URL(`../oracle/fixtures/${framework}.cases.jsonl`, import.meta.url));
  return lines.find((line) => line.id === id);
}

/** Every test also fails on a console error, or on a request to another host. */
export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  app: async ({ page, context, site }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    context.on("request", (request) => {
      if (!request.url().startsWith(site.url) && !/^(blob|data):/.test(request.url()))
        faults.push(request.url());
    });
    await use(new Playground(page, site.url));
    expect(faults).toEqual([]);
  },
});
