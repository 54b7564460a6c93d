import type { Language } from "opscope/inspect";
import { type Details, type RefusalReason, REFUSALS } from "../text/refusals.js";

/** Input that the page will not read. */
export class Refusal extends Error {
  readonly words: Record<Language, string>;

  constructor(
    readonly reason: RefusalReason,
    readonly details: Details = {},
  ) {
    super(REFUSALS.en[reason](details));
    this.words = { en: this.message, zh: REFUSALS.zh[reason](details) };
  }
}
