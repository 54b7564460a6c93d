// A link's fragment is "v1." and the base64url of deflated JSON. Files ride along as .npy, marked if they are bfloat16.
import { type ArrayData, LIMITS } from "../files/array.js";
import { readNpy, writeNpy } from "../files/npy.js";
import { Refusal } from "../files/refusal.js";
import { bytesIn, type Case, type ColumnChoice, MAX_COLUMNS } from "../state/case.js";

const VERSION = 1;

const toBase64 = (bytes: Uint8Array) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const fromBase64 = (text: string) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

async function pack({ files, ...rest }: Case) {
  const arrays = Object.entries(files).map(([name, array]) => [
    name,
    toBase64(writeNpy(array)),
    ...(array.dtype === "bfloat16" ? [array.dtype] : []),
  ]);
  const json = new Blob([JSON.stringify({ ...rest, files: arrays })]);
  if (json.size > LIMITS.linkBytes) return null;
  const deflated = json.stream().pipeThrough(new CompressionStream("deflate"));
  const payload = toBase64(new Uint8Array(await new Response(deflated).arrayBuffer()));
  return payload.length > LIMITS.linkCharacters ? null : `v${VERSION}.${payload}`;
}

export interface Link {
  fragment: string;
  /** What was too large to include. */
  omitted: "nothing" | "files" | "everything";
}

export async function encodeLink(current: Case): Promise<Link> {
  const whole = bytesIn(current.files) > LIMITS.linkBytes / 4 ? null : await pack(current);
  if (whole) return { fragment: whole, omitted: "nothing" };
  const code = await pack({ ...current, files: {} });
  return code ? { fragment: code, omitted: "files" } : { fragment: "", omitted: "everything" };
}

function inflate(payload: string) {
  let total = 0;
  const tooLarge = new Refusal("linkTooLarge", { limit: LIMITS.linkBytes / 2 ** 20 });
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      total += chunk.length;
      if (total > LIMITS.linkBytes) throw tooLarge;
      output.enqueue(chunk);
    },
  });
  // Deflate expands about a thousandfold, so the packed length is bounded first.
  if (payload.length > LIMITS.linkCharacters) throw tooLarge;
  const packed = new Blob([fromBase64(payload)]).stream();
  const stream = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded);
  return new Response(stream).json().catch((error: unknown) => {
    throw total > LIMITS.linkBytes ? tooLarge : error;
  }) as Promise<Record<string, unknown>>;
}

function text(value: unknown) {
  if (typeof value !== "string") throw new Refusal("linkBroken");
  return value;
}

function toColumn({ framework, code }: Record<string, unknown>): ColumnChoice {
  return { framework: text(framework), ...(code !== undefined && { code: text(code) }) };
}

function toFile([name, npy, mark]: unknown[]): [string, ArrayData] {
  const array = readNpy(fromBase64(text(npy)));
  return [text(name), mark === "bfloat16" && array.dtype === "float32" ? { ...array, dtype: mark } : array];
}

export async function decodeLink(fragment: string): Promise<Case> {
  const [, version, payload = ""] = /^v(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (version && Number(version) !== VERSION) throw new Refusal("linkVersion", { version });
  try {
    const { source, step, columns, guesses, files } = await inflate(payload);
    return {
      source: text(source),
      step: typeof step === "number" && Number.isInteger(step) && step >= 0 ? step : null,
      columns: (columns as Record<string, unknown>[]).slice(0, MAX_COLUMNS).map(toColumn),
      guesses: Object.fromEntries(Object.entries(guesses as object).map(([id, value]) => [id, text(value)])),
      files: Object.fromEntries((files as unknown[][]).map(toFile)),
    };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("linkBroken");
  }
}
