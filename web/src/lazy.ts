// Code that is fetched when it is first needed.
import { signal } from "@preact/signals";
import type * as Extras from "./extras.js";
import { report } from "./state/notice.js";
import { t } from "./text/language.js";

/** A browser does not try a failed import again, so only a reload helps. */
export const fetched = <T>(part: Promise<T>) =>
  part.catch((cause: unknown) => {
    throw new Error(t().notFetched, { cause });
  });

/** Null only while the opening case is shown: any other waits for it. */
export const extras = signal<typeof Extras | null>(null);

export const loadExtras = async () => extras.peek() ?? (extras.value = await fetched(import("./extras.js")));

/** Does what the user asked for, or tells them why not. */
export const withExtras = (action: (loaded: typeof Extras) => unknown) =>
  void loadExtras().then(action).catch(report);
