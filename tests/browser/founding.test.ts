// The five founding cases, against what the real frameworks answered.
import { expect, recorded, shown, test } from "./fixtures.js";
import { settled } from "./site.js";

async function expectRecorded(app, framework, id) {
  const { result, error } = recorded(framework, id);
  if (error) await expect(app.column(framework).locator(".raised strong")).toHaveText(error);
  else await expect(app.cells(framework)).toHaveText(shown(result.data));
}

test("pooling: the first screen shows a difference, its cause and its cure", async ({ app }) => {
  await app.open();
  await expect(app.verdict).toContainText(/MindSpore differs.*by 1.*by 3.*Paddle agrees/);
  await expect(app.column("mindspore").locator(".match")).toBeInViewport({ ratio: 1 });
  await expect(app.column("torch").locator(".evidence")).toHaveText(/[\d,]+ real calls/);

  await app.type("import torch\nx = torch.arange(1., 11.).reshape(1, 1, 10)\ny = torch.nn.MaxPool1d(3)(x)");
  for (const framework of ["torch", "mindspore", "paddle"])
    await expectRecorded(app, framework, "max-pool/default-stride");

  await app.type(
    "import torch\nx = torch.arange(1., 10.).reshape(1, 1, 9)\ny = torch.nn.MaxPool1d(3, 2, ceil_mode=True)(x)",
  );
  for (const framework of ["torch", "paddle"]) await expectRecorded(app, framework, "founding-1/ceil-9");
});

test("scatter: PyTorch uses part of src, and MindSpore refuses", async ({ app }) => {
  await app.open();
  await app.click("Scatter");
  for (const framework of ["torch", "mindspore"])
    await expectRecorded(app, framework, "founding-2/part-of-src");
  await expect(app.column("torch").locator(".cell.unread")).toHaveText(["3", "6", "9"]);
  await expect(app.column("mindspore").locator(".blamed")).toHaveText([/^index 3×2/, /^src 3×3/]);
  await expect(app.column("torch").locator(".wire")).toHaveCount(6);
});

test("collate: ragged images do not stack, and three remedies follow", async ({ app, page }) => {
  await app.open();
  await app.click("Collate");
  for (const framework of ["torch", "paddle"])
    await expectRecorded(app, framework, "founding-3/ragged-batch");
  await expect(app.column("torch")).toContainText("sizes clash on axes 1 and 2");
  await expect(page.locator(".card h2")).toHaveText([
    "Batches of one",
    "Pad to the largest",
    "Leave them as a list",
  ]);
  await expect(page.locator('[data-pane="batch[0]"] .cell.padding')).toHaveCount(3 * 3 * 4 - 3 * 2 * 3);
});

test("einsum: the same answer in Paddle, without einsum too, and both gradients", async ({ app, page }) => {
  await app.open();
  await app.click("Einsum");
  for (const framework of ["torch", "paddle"]) await expectRecorded(app, framework, "founding-4/einsum");
  await expect(app.column("torch").locator(".arithmetic")).toHaveText("y[0,0,0,0] = 1×1 + 5×5 = 26");
  await expect(app.column("mindspore").locator(".evidence")).toHaveText("documented only");
  await expect(page.locator('[data-pane="W.grad"] .cell')).toHaveText(
    shown([10, 12, 14, 16, 18, 20, 22, 24]),
  );
  await expect(page.locator('[data-pane="X.grad"] .cell')).toHaveCount(16);

  await app
    .column("paddle")
    .locator(".match", { hasText: "Without einsum" })
    .getByRole("button", { name: "Try" })
    .click();
  await expect(app.column("paddle").locator(".editor")).not.toContainText("einsum");
  await settled(page);
  await expectRecorded(app, "paddle", "founding-4/einsum");
});

test("squeeze: an axis leaves, and the result shares its input's storage", async ({ app, page }) => {
  await app.open();
  await app.click("Squeeze");
  for (const [dim, id] of [
    ["0", "founding-5/dim-0"],
    ["1", "founding-5/dim-1"],
  ]) {
    await page.getByRole("slider", { name: "dim" }).fill(dim);
    for (const framework of ["torch", "paddle"])
      await expect(app.column(framework)).toContainText(
        `y ${recorded(framework, id).result.shape.join("×")} `,
      );
  }
  await app.cells("torch").nth(2).dblclick();
  await page.getByRole("dialog").getByRole("textbox").fill("-7");
  await page.keyboard.press("Enter");
  for (const pane of ["input0", "output0"]) await expect(app.cells("torch", pane).nth(2)).toHaveText("−7");
});
