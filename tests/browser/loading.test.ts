// What is fetched when, and the plain field that stands in for the editor until then.
import { OPENING } from "../../web/src/gallery/starters.js";
import { expect, test } from "./fixtures.js";
import { linkTo, settled, wakeEditor } from "./site.js";

const LATER = /codemirror|extras|settle|en-core|en-rest|gallery|table/;
const EDITOR = /codemirror/;
const PAST_ANY_PAUSE_MS = 1000;

/** Keeps the editor's script from arriving, until the returned function is called. */
async function holdEditor(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(EDITOR, (route) => released.then(() => route.continue()));
  return release;
}

for (const locale of ["en-US", "zh-CN"]) {
  test.describe(locale, () => {
    test.use({ locale });

    test("a first visit fetches little, and says all that the whole page would", async ({
      app,
      page,
      site,
    }) => {
      site.requested.length = 0;
      await app.visit();
      const lean = await page.locator("main").innerText();
      expect(site.requested.filter((path) => LATER.test(path))).toEqual([]);

      await page.goto("about:blank");
      await app.visit(
        linkTo(
          OPENING.source,
          OPENING.columns.map(({ framework }) => framework),
        ),
      );
      expect(site.requested.filter((path) => /settle|en-rest/.test(path))).toHaveLength(2);
      expect(await page.locator("main").innerText()).toBe(lean);
    });
  });
}

/** Runs in the page: where each character of the snippet stands, and its colour. */
function characters(editor) {
  const walker = document.createTreeWalker(editor.querySelector("pre, .cm-content"), NodeFilter.SHOW_TEXT);
  const found = [];
  for (let node; (node = walker.nextNode());) {
    const { color, fontFamily } = getComputedStyle(node.parentElement);
    for (const { 0: character, index } of node.data.matchAll(/\S/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      const { x, y } = range.getBoundingClientRect();
      const wrong = node.parentElement.closest(".cm-lintRange") !== null;
      found.push({ character, x: Math.round(x), y: Math.round(y), color, fontFamily, wrong });
    }
  }
  return found;
}

for (const width of [1440, 390]) {
  test(`at ${width} pixels the stand-in puts every character where the editor does`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize({ width, height: 844 });
    const source = `${OPENING.source}\n\n# 池化\nif True:\n    z = torch.einsum("i->j", x[0, 0] * 1e-3) + x.no_such_member_with_a_name_that_is_longer_than_a_line`;
    await app.visit(linkTo(source, ["torch"]));
    const editor = page.locator(".code .editor");
    const [before, box] = [await editor.evaluate(characters), await editor.boundingBox()];
    expect(before.some(({ wrong }) => wrong)).toBe(true);
    await wakeEditor(page);
    await expect(page.locator(".cm-lintRange").first()).toBeVisible();
    const near = (place) => ({ ...place, x: expect.closeTo(place.x, -0.4) });
    await expect.poll(() => editor.evaluate(characters)).toEqual(before.map(near));
    expect(await editor.boundingBox()).toEqual(box);
  });
}

test("a click, keys and a paste that come before the editor are all kept", async ({ app, page }) => {
  const release = await holdEditor(page);
  await app.visit();
  await page.evaluate(() => navigator.clipboard.writeText("stride="));
  const { x, y, width, height } = await page.locator(".stand-in .tok-number").last().boundingBox();
  await page.mouse.click(x + width - 1, y + height / 2);
  await page.keyboard.type(", ");
  await page.keyboard.press("Control+v");
  await page.keyboard.type("99");
  await page.keyboard.press("Shift+ArrowLeft");

  release();
  await expect(app.editor).toBeFocused();
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.type("2");
  await expect(app.editor).toContainText("nn.MaxPool1d(3, stride=2)(x)");
  await expect(app.cells("torch")).toHaveCount(4);
});

test("the editor waits for a drag, and for an input method, to end", async ({ app, page, context }) => {
  const release = await holdEditor(page);
  await app.visit();
  const { x, y, width } = await page.locator(".stand-in .tok-keyword").first().boundingBox();
  await page.mouse.move(x, y + 5);
  await page.mouse.down();
  const arrived = page.waitForEvent("requestfinished", (request) => EDITOR.test(request.url()));
  release();
  await arrived;
  await page.waitForTimeout(PAST_ANY_PAUSE_MS);
  await page.mouse.move(x + width, y + 5);
  await page.mouse.up();

  const input = await context.newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "chi", selectionStart: 3, selectionEnd: 3 });
  await page.waitForTimeout(PAST_ANY_PAUSE_MS);
  await input.send("Input.insertText", { text: "# 池" });
  await page.keyboard.press("End");
  await expect(app.editor).toContainText(/^# 池 torchfrom/);
});

test("the keyboard alone reaches the editor", async ({ app, page }) => {
  await app.visit();
  await app.button("Share").focus();
  await page.keyboard.press("Tab");
  await expect(app.editor).toBeFocused();
});

test("a part that cannot be fetched is reported, and a reload keeps the code", async ({ page, site }) => {
  await page.route(/extras/, (route) => route.abort());
  await page.goto(site.url);
  await page.getByRole("slider", { name: "kernel_size" }).fill("5");
  await expect(page.locator(".verdict")).toContainText("could not be fetched");
  await page.unrouteAll();
  await page.reload();
  await settled(page);
  await expect(page.locator(".call").first()).toContainText("MaxPool1d(5)");
});
