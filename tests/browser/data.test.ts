import { readNpy, writeNpy } from "../../web/src/files/npy.js";
import { expect, shown, test } from "./fixtures.js";
import { settled } from "./site.js";

const text = (name, content) => ({ name, bytes: [...Buffer.from(content)] });

test("tables and printed tensors become the input, and a result downloads", async ({ app, page }) => {
  await app.open();
  await app.drop([text("row.csv", "a;b;c\r\n1,5;-2;0\r\n")]);
  await expect(app.cells("torch", "input0")).toHaveText(shown([1.5, -2, 0]));

  await app.click("paste");
  await page.getByRole("dialog").getByRole("textbox").fill("tensor([[[ 1.,  9., -3.,  4.,  5.,  6.]]])");
  await app.click("Apply");
  await expect(app.cells("torch")).toHaveText(["9", "6"]);
  const saved = readNpy(await app.download(() => app.menu("torch", "Download the result (.npy)")));
  expect(saved).toEqual({ shape: [1, 1, 2], dtype: "float32", data: Float32Array.of(9, 6) });

  await app.drop([text("<b>bold</b>.csv", "1,2\n3")]);
  await expect(page.locator(".notice")).toHaveText(
    "<b>bold</b>.csv: Rows differ in length: 1 on line 2, but 2 in the first row.",
  );
  await expect(app.cells("torch")).toHaveText(["9", "6"]);
});

test("an int64 past 2^53 survives a table, a paste, an edit beside it and a download", async ({
  app,
  page,
}) => {
  const saved = async () => {
    await settled(page);
    return [...readNpy(await app.download(() => app.menu("torch", "Download the result (.npy)"))).data];
  };
  await app.open();
  await app.type("import torch\nx = torch.tensor([[1, 2]])\ny = x.squeeze(0)");
  await app.drop([text("ids.csv", "9007199254740993,-1")]);
  await expect(app.editor).toContainText("9007199254740993");
  expect(await saved()).toEqual([9007199254740993n, -1n]);

  await page.evaluate(() =>
    navigator.clipboard.writeText("tensor([[9007199254740995, 3]],\n       dtype=torch.int64)"),
  );
  await app.verdict.click();
  await page.keyboard.press("Control+v");
  await expect(app.cells("torch").nth(1)).toHaveText("3");
  await app.cells("torch").nth(1).dblclick();
  await page.getByRole("dialog").getByRole("textbox").fill("9223372036854775807");
  await page.keyboard.press("Enter");
  await expect(app.editor).toContainText("9223372036854775807");
  expect(await saved()).toEqual([9007199254740995n, 2n ** 63n - 1n]);
});

test("a large .npy is a heat map that zooms, survives a reload, and is left out of the link", async ({
  app,
  page,
}) => {
  await app.open();
  await app.type("import torch\nx = torch.ones(1, 1, 4, 4)\ny = torch.nn.functional.avg_pool2d(x, 3, 2, 1)");
  const data = Float32Array.from({ length: 2 * 96 * 96 }, (_, i) => Math.sin(i * i));
  await app.drop([
    { name: "maps.npy", bytes: [...writeNpy({ shape: [2, 96, 96], dtype: "float32", data })] },
  ]);
  await expect(app.column("paddle").locator("canvas")).toHaveCount(2);
  await page.getByRole("slider", { name: /axis 1/ }).fill("1");
  await expect(app.column("torch")).toContainText("y[0,1,:,:]");
  await app.click("top left");
  await expect(app.column("torch").locator('[data-pane="output0"] text')).toHaveCount(36);

  await page.reload();
  await expect(app.column("torch")).toContainText("1×2×48×48");
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
});

test("dropped images make a batch, and one past the limit is refused", async ({ app, page }) => {
  await app.open();
  await app.drop([
    { name: "wide.png", image: [2400, 1200] },
    { name: "tall.jpg", image: [1200, 2400] },
  ]);
  await expect(app.column("torch")).toContainText("sizes clash on axes 1 and 2");
  await expect(page.locator(".wasted")).toContainText("50% of the 2×3×2400×2400 batch");
  const corner = (canvas) => [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data];
  expect(await app.column("torch").locator("canvas").first().evaluate(corner)).toEqual([204, 136, 68, 255]);

  await app.drop([{ name: "huge.png", image: [4100, 4100] }]);
  await expect(page.locator(".notice")).toContainText("4100×4100");
});
