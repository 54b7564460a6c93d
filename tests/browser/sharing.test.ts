import { expect, test } from "./fixtures.js";

const MARKUP = '<img src="x" onerror="alert(1)"> ```';

test("a link restores the case, and Back and Forward lose nothing", async ({ app, page }) => {
  await app.open();
  await page.getByRole("slider", { name: "kernel_size" }).fill("5");
  await expect(app.cells("torch")).toHaveCount(2);
  await app.click("Einsum");
  await page.goBack();
  await expect(app.editor).toContainText("MaxPool1d(5)");
  await page.goForward();
  await expect(app.editor).toContainText("einsum");
  await page.goBack();
  await expect(app.editor).toContainText("MaxPool1d(5)");

  await app.click("Share");
  await app.click("Copy link");
  const { hash } = new URL(await app.clipboard());
  await page.goto("about:blank");
  await app.open(hash);
  await expect(app.cells("mindspore")).toHaveCount(6);

  await page.goto(app.url + hash.slice(0, -12));
  await expect(page.locator(".notice")).toContainText("damaged or cut short");
});

// Copied from the Share dialog of version 0.1.0. Links live on in bug reports: never change it.
const RELEASED_LINK =
  "#v1.eJy1VNtu2kAQ_RVr-xIkC3FJpAopUtfYJYaShjYi4Sbk4MW1MF5q4xiMeM5X5Cv61A_Kf3R3bXZM2oe4ESMt1nhmzpmZPXiHQhoFM4IaaKNcKk7g2lPbWltj32Lu57L16ExXlHo1-2yjKnVVqalKtaQoH5SX379enp_G_oPIW1qbQ56lKuelsb9l79c0mP0ohz8jQhJylqhKpYRUFK7JCjWqKppRL1r6IWqMdmgeWEsS02DBOhFlaK8ev126vh2uaEA-VcvVyl_hlWXbHkEc1ebj_LMvVZkR15suWcrlbRCREtpPVOREJAwJ62OHXH8VrRsJq6-yQdm45_wwMjR3PZ4yGiG5JEa2qFz0b_vaEPe0Gr4K_WGrnwzqpv_Vxf5Na1Bpb2OnXRs-zvxv28Hdxfyh3l4M73lcaw3uNsnwO4vXr-ngXvPaCXU6uhGa6al_aeLN9XYRmlcVx2zi9x1M8cnNxFP-6PFjcF9jP02H-7FxSGrim5g9uG-IuMin3O9qEsrRP7Jf8LHE00W-iBuAnxrgCT7Rjwb4mYl6A2qgP8AT-Cbw93L9STyBn_KlPUJ_6T40OS-V-DrsJ9uH5OsAfiz3k-1D8qVGc_vj-LHcDwZ-gacBfhf2g4HfOe5Hz80H9fgVv-DrAF4P9pfeLz7sK38_pzPQiwb323l9HwX1mZnE68J8PYmfWUF9pjW5_nL75Pjv0SfGeb1k_DKu_b8-Ux_0IvD13P8J-IvqU1hOL05O_8f8RfV5aiv6PXubPlMr-D17gz7RZLL_A5WrO2o";

test("a link from the first release opens whole: code, step, guess, columns and data", async ({
  app,
  page,
}) => {
  await app.open(RELEASED_LINK);
  await expect(app.editor).toContainText("x = grid_dataa = F.avg_pool2d(x, 3, 2, 1)  # 平均");
  await expect(page.locator('.steps [aria-pressed="true"]')).toHaveText(/2 max_pool2d/);
  await expect(page.locator(".remarks select").last()).toHaveValue("1, 1, 24, 24");
  await expect(app.column("paddle").locator(".editor")).toContainText("ceil_mode=True");
  await expect(app.cells("mindspore@1.10")).toHaveCount(36);
  await expect(app.cells("torch")).toHaveText(["3.556", "3.778", "3.778", "3.556"]);
});

test("exports hold the comparison, and the user's text stays text", async ({ app, page }) => {
  await app.open();
  await app.type(
    `import torch\nx = torch.arange(6.).reshape(1, 1, 6)\nprint('${MARKUP}')\ny = torch.nn.MaxPool1d(3 # ${MARKUP}\n)(x)`,
  );
  await expect(page.locator("main img")).toHaveCount(0);
  await app.click("Share");
  await app.click("Copy as Markdown");
  const markdown = await app.clipboard();
  expect(markdown).toMatch(/^````python\nimport torch/);
  expect(markdown).toContain("1×1×2 float32, 2 5");
  expect(markdown.replace(/^(`{3,})python\n[^]*?\n\1$/gm, "")).not.toMatch(/[^\\]<img/);

  const svg = (await app.download(() => app.button("Save picture as SVG").click())).toString();
  const texts = await page.evaluate((source) => {
    const drawing = new DOMParser().parseFromString(source, "image/svg+xml");
    return [...drawing.querySelectorAll("svg > text")].map((heading) => heading.textContent);
  }, svg);
  expect(texts.map((text) => text.split(" ")[0])).toEqual(["PyTorch", "y", "MindSpore", "y", "Paddle", "y"]);
  expect(texts[1]).toContain(MARKUP);
  const png = await app.download(() => app.button("Save picture as PNG").click());
  expect(png.readUInt32BE(16)).toBeGreaterThan(1500);
});
