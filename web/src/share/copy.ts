import { notify, report } from "../state/notice.js";
import { t } from "../text/language.js";

/** The clipboard exists only on HTTPS and localhost. */
export function copy(text: string) {
  if (!isSecureContext) return void prompt(t().copyByHand, text);
  navigator.clipboard.writeText(text).then(() => notify(t().copied), report);
}
