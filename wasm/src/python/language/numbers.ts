import { raise, unmodelled } from "../failure.js";
import { LIMITS, meter, pastLimit, within } from "../limits.js";
import { isNegative, scaled } from "./floats.js";
import { type Value, asFloat, asNumber, repr } from "./values.js";

const WORD = 1n << 64n;
const LARGEST = 1n << BigInt(LIMITS.bits);

export const absolute = (value: bigint): bigint => (value < 0n ? -value : value);
export const bitLength = (value: bigint): number => (value === 0n ? 0 : absolute(value).toString(2).length);

/** Refuses an int past the limit, and charges a long one for its memory. */
function bounded(value: bigint): bigint {
  if (value < WORD && value > -WORD) return value;
  if (absolute(value) >= LARGEST) throw pastLimit("bits");
  meter.spend(value.toString(16).length / 16);
  return value;
}

function divisor<T extends bigint | number>(value: T): T {
  return value === 0n || value === 0 ? raise("ZeroDivisionError", "python/zero-division") : value;
}

function modulo(a: bigint, b: bigint): bigint {
  const rest = a % divisor(b);
  return rest !== 0n && rest < 0n !== b < 0n ? rest + b : rest;
}

function shift(operator: string, a: bigint, b: bigint): bigint {
  if (b < 0n) raise("ValueError", "python/domain", { name: operator, value: String(b) });
  if (operator === ">>" || a === 0n) return a >> (b > LIMITS.bits ? BigInt(LIMITS.bits) : b);
  within("bits", Number(b));
  return a << b;
}

function intPower(a: bigint, b: bigint): bigint {
  if (absolute(a) <= 1n) return a ** (b > 2n ? 2n - (b % 2n) : b);
  within("bits", (bitLength(a) - 1) * Number(b));
  return a ** b;
}

function intOperation(operator: string, a: bigint, b: bigint): bigint | undefined {
  switch (operator) {
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "*":
      return a * b;
    case "//":
      return (a - modulo(a, b)) / b;
    case "%":
      return modulo(a, b);
    case "**":
      return intPower(a, b);
    case "&":
      return a & b;
    case "|":
      return a | b;
    case "^":
      return a ^ b;
    case "<<":
    case ">>":
      return shift(operator, a, b);
    default:
      return undefined;
  }
}

function floatModulo(a: number, b: number): number {
  const rest = a % divisor(b);
  if (rest === 0) return b < 0 ? -0 : 0;
  return rest < 0 !== b < 0 ? rest + b : rest;
}

function floatPower(a: number, b: number): number {
  if (b < 0) divisor(a);
  if (a === 1 || (a === -1 && Math.abs(b) === Infinity)) return 1;
  const finite = Number.isFinite(a) && Number.isFinite(b);
  if (finite && a < 0 && !Number.isInteger(b)) unmodelled("complex");
  if (finite && !Number.isFinite(a ** b)) raise("OverflowError", "python/overflow");
  // JavaScript's ** may be a digit off, which shows in such everyday powers as these.
  if (a === 10 && Number.isInteger(b)) return Number(`1e${String(BigInt(b))}`);
  return a ** b;
}

function floatOperation(operator: string, a: number, b: number): number | undefined {
  switch (operator) {
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "*":
      return a * b;
    case "/":
      return a / divisor(b);
    case "//":
      return Math.round((a - floatModulo(a, b)) / b) || (a / b) * 0;
    case "%":
      return floatModulo(a, b);
    case "**":
      return floatPower(a, b);
    default:
      return undefined;
  }
}

type Numeric = boolean | bigint | number;

export function arithmetic(operator: string, a: Numeric, b: Numeric): Value | undefined {
  const whole = typeof a !== "number" && typeof b !== "number";
  if (!whole || operator === "/" || (operator === "**" && BigInt(b) < 0n)) {
    return floatOperation(operator, asFloat(a), asFloat(b));
  }
  const result = intOperation(operator, BigInt(a), BigInt(b));
  if (result === undefined) return undefined;
  const logical = typeof a === "boolean" && typeof b === "boolean" && "&|^".includes(operator);
  return logical ? result === 1n : bounded(result);
}

export function toInt(value: bigint | number, rounding: (value: number) => number = Math.trunc): bigint {
  if (typeof value === "bigint") return value;
  if (Number.isFinite(value)) return BigInt(rounding(value));
  const type = Number.isNaN(value) ? "ValueError" : "OverflowError";
  raise(type, "python/convert", { text: repr(value), type: "int" });
}

export function round(value: Value, places: number | null): Value {
  const number = asNumber(value);
  if (typeof number === "bigint") {
    if (places === null || places >= 0) return number;
    const unit = intPower(10n, BigInt(-places));
    const excess = 2n * modulo(number, unit) - unit;
    const down = number - modulo(number, unit);
    return excess > 0n || (excess === 0n && (down / unit) % 2n !== 0n) ? down + unit : down;
  }
  const sign = isNegative(number) ? -1 : 1;
  if (places === null) return toInt(number, () => sign * Number(scaled(number, 0)));
  if (!Number.isFinite(number) || places > 323) return number;
  if (places < -308) return sign * 0;
  return sign * Number(`${String(scaled(number, places))}e${String(-places)}`);
}

const unreadable = (text: string, type: string) =>
  raise("ValueError", "python/convert", { text: repr(text.slice(0, 40)), type });

export function parseInteger(text: string, base: number): bigint {
  const prefix = { 2: "0b", 8: "0o", 16: "0x" }[base] ?? "";
  const pattern = new RegExp(`^([-+]?)(?:${prefix})?([a-z\\d]+(?:_[a-z\\d]+)*)$`, "i");
  within("bits", text.length);
  const [, sign, digits] = pattern.exec(text.trim()) ?? [];
  let value = 0n;
  for (const digit of digits?.replaceAll("_", "") ?? "?") {
    const worth = parseInt(digit, base);
    if (Number.isNaN(worth)) unreadable(text, "int");
    value = bounded(value * BigInt(base) + BigInt(worth));
  }
  return sign === "-" ? -value : value;
}

export function parseReal(text: string): number {
  meter.characters(text.length);
  const plain = text
    .trim()
    .toLowerCase()
    .replace(/(?<=\d)_(?=\d)/g, "");
  if (/^[-+]?nan$/.test(plain)) return NaN;
  if (/^[-+]?inf(inity)?$/.test(plain)) return plain.startsWith("-") ? -Infinity : Infinity;
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/.test(plain) ? Number(plain) : unreadable(text, "float");
}
