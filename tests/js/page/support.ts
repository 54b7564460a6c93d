import { readFileSync } from "node:fs";

export const bytesOf = (url) => new Uint8Array(readFileSync(url));

export function reasonOf(read) {
  try {
    read();
  } catch (error) {
    return error.reason ?? error;
  }
}
