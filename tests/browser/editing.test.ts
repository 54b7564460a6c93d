import { expect, shown, test } from "./fixtures.js";

test("controls and code are one state, and undo covers both", async ({ app, page }) => {
  await app.open();
  await page.getByRole("slider", { name: "stride" }).fill("2");
  await page.getByRole("checkbox", { name: "ceil_mode" }).check();
  await expect(app.editor).toContainText("nn.MaxPool1d(3, stride=2, ceil_mode=True)(x)");
  await expect(app.cells("torch")).toHaveText(shown([4, 4, 2, 6, 8]));
  await app.menu("paddle", "Remove");
  await expect(app.column("paddle")).toHaveCount(0);

  await page.keyboard.press("Control+z");
  await expect(app.column("paddle")).toHaveCount(1);
  await app.click("Undo");
  await expect(page.getByRole("checkbox", { name: "ceil_mode" })).not.toBeChecked();

  await app.type(
    "import torch\nx = torch.ones(1, 1, 9)\na = torch.nn.functional.avg_pool1d(x, 5)\ny = a.squeeze(0)",
  );
  await page.getByRole("button", { name: "avg_pool1d" }).click();
  await expect(page.getByRole("slider", { name: "kernel_size" })).toHaveValue("5");
});

test("a cell is explained in every column, by mouse, keyboard and player", async ({ app, page }) => {
  await app.open();
  const arithmetic = page.locator(".arithmetic");
  await app.cells("paddle").nth(2).hover();
  await expect(arithmetic).toHaveText([/max\(2, 6, −7\) = 6/, /max\(4, −2, −5\) = 4/, /max\(2, 6, −7\) = 6/]);
  await expect(app.column("mindspore").locator('[data-pane="input0"] .cell.lit')).toHaveText(
    shown([4, -2, -5]),
  );

  await app.column("torch").locator('[data-pane="input0"]').focus();
  await page.keyboard.press("End");
  await expect(arithmetic).toHaveText([/= 8 → ∅/, /= 8 → y\[0,0,7\]/, /= 8 → ∅/]);

  await app.click("Next cell");
  await expect(arithmetic.first()).toContainText("y[0,0,0]");
  await app.click("Play");
  await expect(page.locator(".player")).toContainText("2 / 8");
});

test("the editor completes names, and marks an error in place", async ({ app, page }) => {
  await app.open();
  await app.editor.press("Control+End");
  await page.keyboard.type("\nz = nn.AvgP");
  await expect(page.getByRole("option", { name: /AvgPool1d.*kernel_size/ })).toBeVisible();
  await app.type("import torch\ny = torch.ones(2).squeeze(5)");
  await expect(page.locator(".cm-lintRange-error")).toContainText("squeeze(5)");
  await expect(app.column("torch").locator(".raised")).toContainText("IndexError");
});

test("from a pasted layer to the cause and the matching code", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => navigator.clipboard.writeText("self.pool = nn.AvgPool2d(3, 2, padding=1)"));
  await page.keyboard.press("Control+v");
  await expect(app.column("paddle")).toHaveAttribute("data-verdict", "values");
  await expect(page.locator(".remarks")).toContainText("PyTorch");

  await app.column("paddle").getByRole("button", { name: "Copy" }).click();
  expect(await app.clipboard()).toContain("exclusive=False");
  await app.column("paddle").getByRole("button", { name: "Try" }).click();
  await expect(app.column("paddle")).toHaveAttribute("data-verdict", "same");
});

test("a paste into the editor is only text, and an error message pasted elsewhere is a case", async ({
  app,
  page,
}) => {
  const paste = async (text) => {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.keyboard.press("Control+v");
  };
  await app.open();
  await app.editor.press("Control+a");
  await paste("z = torch.ones(1, 2)\ny = z.squeeze(0)\nsizes = ");
  await paste("[7, 8]");
  await expect(app.cells("torch")).toHaveText(["1", "1"]);
  await expect(app.editor).toContainText(/^z = torch.ones.*sizes = \[7, 8\]$/);

  await app.verdict.click();
  await paste(
    "RuntimeError: stack expects each tensor to be equal size, but got [3, 4] at entry 0 and [3, 5] at entry 1",
  );
  await expect(app.column("torch").locator(".call")).toContainText("torch.stack([a, b])");
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("a counterexample loads, a large case shrinks, and any column can be the source", async ({
  app,
  page,
}) => {
  await app.open();
  await app.menu("mindspore", "Remove");
  await app.type(
    "import torch\nx = torch.ones(1, 1, 6)\ny = torch.nn.functional.max_pool1d(x, 2, 2, 1, ceil_mode=True)",
  );
  await expect(app.verdict).toContainText("agree here");
  await app.click("Load the counterexample");
  await expect(app.column("paddle")).not.toHaveAttribute("data-verdict", "same");

  await app.type(
    "import torch\nx = torch.randn(64, 256, 224, 224)\ny = torch.nn.functional.avg_pool2d(x, 3, 2, 1)",
  );
  await expect(app.column("torch")).toContainText("64×256×112×112");
  await app.menu("paddle", "Shrink to a small case");
  await expect(app.column("paddle").locator(".cell.differs").first()).toBeVisible();

  await app.menu("paddle", "Make this the source");
  await expect(app.editor).toContainText("import paddle");
  await expect(app.column("torch")).toHaveAttribute("data-verdict", "values");
  await app.click("Add column");
  await app.click("All frameworks");
  await expect(page.locator("[data-framework]")).toHaveCount(7);
});

test("long work can be stopped, and the engine starts again", async ({ app }) => {
  await app.open();
  await app.editor.fill("import torch\na = torch.ones(250, 250)\nwhile True:\n    a @ a");
  await app.button("Stop").click();
  await expect(app.verdict).toContainText("Stopped");
  await app.click("Undo");
  await expect(app.verdict).toContainText("MindSpore differs");
});

test("a cell is found under the pointer in a later plane, and in the storage strip", async ({ app }) => {
  await app.open();
  await app.click("Squeeze");
  const column = app.column("torch");
  await app.cells("torch").nth(5).hover();
  await expect(column.locator(".arithmetic")).toHaveText("y[1,0,0,1] = x[1,0,0,0,1] = 6");
  await column.locator(".cell").last().hover();
  await expect(column.locator(".arithmetic")).toHaveText("x[1,0,1,0,1] = 8 → y[1,1,0,1]");
});
