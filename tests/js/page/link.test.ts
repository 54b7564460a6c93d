import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeLink, encodeLink } from "../../../web/src/share/link.js";

// Links live on in bug reports: this one must open for ever.
const VERSION_1 =
  "v1.eJyljkFOg0AYha8y-d1oMjFo1FiSLgaKLY2tVtvGQImhM1NAYKYyUEDCXdx4jN5G72GoC-PaxUte3pf3_68BJYuMctAhSrcyy1EuMxquxEpUqI-Uv-Psmfm5vxI16v_AU_VacP7GjyuMzk4QOkKf-_evjz1gUDnfgi6KJMFAZVKkQoHuNrDJ_JSXMotBh8MNaPHfVBTptoauxbox3bPK1THSPGg9DEHBleIK9KbFsImSzrou_O4DDLF2uZwvDYeUhkYIIbxmsfM0faERvbJNds3mlrg1iXDSXs1G43Cd9HY0fUgO3HLC9WiadJyehyEdLsRdROQkKoNJXQZTM1b2SAtsk_xfRBIyswcGWQyNMhibgZoMZhf3lmE9WtVseRNS8Lz2GyTrib8";

const EMPTY = { source: "", step: null, columns: [], guesses: {}, files: {} };
const packed = (text) => `v1.${deflateSync(text).toString("base64url")}`;
const noise = (outputLength) => createHash("shake256", { outputLength }).digest();

test("a stored version-1 link opens", async () => {
  expect(await decodeLink(VERSION_1)).toEqual({
    ...EMPTY,
    source: "import torch\n\nx = saved_data\ny = torch.squeeze(x, 1)  # 你好",
    columns: [{ framework: "torch" }, { framework: "numpy", code: "y = x[:, 0]" }],
    files: { saved_data: { shape: [2, 3, 4], dtype: "uint8", data: Uint8Array.from(Array(24).keys()) } },
  });
});

test("says what was too large for a link", async () => {
  const data = noise(10_000);
  const link = await encodeLink({
    ...EMPTY,
    source: "x",
    files: { x: { shape: [10_000], dtype: "uint8", data } },
  });
  expect(link.omitted).toBe("files");
  expect(await decodeLink(link.fragment)).toEqual({ ...EMPTY, source: "x" });
  expect((await encodeLink({ ...EMPTY, source: data.join() })).omitted).toBe("everything");
});

test.each([
  ["linkTooLarge", packed(" ".repeat(5_000_000))],
  ["linkVersion", VERSION_1.replace("v1", "v2")],
  ["linkBroken", VERSION_1.slice(0, -9)],
  ["linkBroken", packed('{"source": 1}')],
  ["linkBroken", "section-2"],
])("refuses with %s", async (reason, fragment) => {
  await expect(decodeLink(fragment)).rejects.toMatchObject({ reason });
});
