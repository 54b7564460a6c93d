const MOST_REMEMBERED = 4096;
/** By room and value. Every column, and every move of a slider, draws much the same numbers. */
const spellings: Map<number, string>[] = [];

/** The most exact spelling of `value` that fits in `room` characters. */
export function formatNumber(value: number | null | undefined, room = 7) {
  if (value == null) return "?";
  const known = (spellings[room] ??= new Map());
  if (known.size > MOST_REMEMBERED) known.clear();
  const text = known.get(value) ?? spell(value, room);
  known.set(value, text);
  return text;
}

function spell(value: number, room: number) {
  if (Number.isNaN(value)) return "NaN";
  const sign = value < 0 ? "−" : "";
  const size = Math.abs(value);
  if (size === Infinity) return `${sign}∞`;
  if (Number.isInteger(size) && size < 1e5) return `${sign}${size}`;
  let text = "";
  for (let digits = 4; digits > 0; digits--) {
    const rounded = Number(size.toPrecision(Math.max(digits, size < 1e5 ? `${Math.trunc(size)}`.length : 1)));
    text = sign + (size >= 1e5 || size < 1e-3 ? rounded.toExponential().replace("+", "") : rounded);
    if (text.length > room) text = text.replace(/^(−?)0\./, "$1.");
    if (text.length <= room) break;
  }
  return text;
}

export const formatShape = (shape: readonly number[]) => (shape.length > 0 ? shape.join("×") : "()");

export const formatCount = (count: number) => `${count}`.replace(/\B(?=(\d{3})+$)/g, ",");

/** What became of an index. */
export const FATE_SIGNS = { direct: "", wrapped: "↻", clamped: "⇥", dropped: "∅", refused: "✕" };
