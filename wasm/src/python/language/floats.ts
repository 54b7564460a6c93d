// Floats as Python writes them. JavaScript's toFixed rounds a tie up, where Python rounds it to even.

import { meter } from "../limits.js";

export const isNegative = (value: number): boolean => value < 0 || Object.is(value, -0);

/** |value| × 10^places, rounded exactly to the nearest whole number. */
export function scaled(value: number, places: number): bigint {
  meter.spend(8 + Math.abs(places) / 4);
  let mantissa = Math.abs(value);
  let denominator = 1n;
  for (; !Number.isInteger(mantissa); mantissa *= 2) denominator *= 2n;
  const power = 10n ** BigInt(Math.abs(places));
  const numerator = BigInt(mantissa) * (places > 0 ? power : 1n);
  if (places < 0) denominator *= power;
  const quotient = numerator / denominator;
  const excess = 2n * (numerator % denominator) - denominator;
  return excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** The digits of |value| with `places` after the point. */
export function fixed(value: number, places: number): string {
  const digits = String(scaled(value, places)).padStart(places + 1, "0");
  return places > 0 ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

export interface Decimal {
  digits: string;
  /** The power of ten of the first digit. */
  exponent: number;
}

/** |value| to `count` significant digits, or to the fewest that identify it. */
export function significant(value: number, count?: number): Decimal {
  const [mantissa = "", power] = Math.abs(value).toExponential().split("e");
  let exponent = Number(power);
  if (count === undefined) return { digits: mantissa.replace(".", ""), exponent };
  if (value === 0) return { digits: "0".repeat(count), exponent };
  // The shortest form of 9.999…e22 is 1e23, one power too high.
  if (String(scaled(value, count + 16 - exponent)).length < count + 17) exponent--;
  const digits = String(scaled(value, count - 1 - exponent));
  return { digits: digits.slice(0, count), exponent: exponent + digits.length - count };
}

export function scientific({ digits, exponent }: Decimal): string {
  const fraction = digits.length > 1 ? `.${digits.slice(1)}` : "";
  const power = String(Math.abs(exponent)).padStart(2, "0");
  return `${digits.charAt(0)}${fraction}e${exponent < 0 ? "-" : "+"}${power}`;
}

/** Plain digits for powers of ten in [-4, limit), else scientific; no trailing zeros. */
export function general(decimal: Decimal, limit: number, wholeSuffix: string): string {
  const { exponent } = decimal;
  const digits = decimal.digits.replace(/(?<=.)0+$/, "");
  if (exponent < -4 || exponent >= limit) return scientific({ digits, exponent });
  if (exponent < 0) return `0.${"0".repeat(-exponent - 1)}${digits}`;
  if (digits.length <= exponent + 1) return digits.padEnd(exponent + 1, "0") + wholeSuffix;
  return `${digits.slice(0, exponent + 1)}.${digits.slice(exponent + 1)}`;
}

export function floatRepr(value: number): string {
  if (Number.isNaN(value)) return "nan";
  const size = Number.isFinite(value) ? general(significant(value), 16, ".0") : "inf";
  return isNegative(value) ? `-${size}` : size;
}
