// Takes docs/screenshot.png from the built page: node tests/browser/screenshot.js
import { fileURLToPath } from "node:url";
import { launch, serve, settled } from "./site.js";

const [site, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage({
  viewport: { width: 1440, height: 900 },
  deviceScaleFactor: 1.5,
  locale: "en-US",
});
await page.goto(site.url);
await settled(page);
await page.screenshot({ path: fileURLToPath(new URL("../../docs/screenshot.png", import.meta.url)) });
await browser.close();
site.close();
