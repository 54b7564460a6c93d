import { computed } from "@preact/signals";

/** A `computed` of small plain data that counts as changed only if its content has. Every answer is a new copy. */
export function steady<T>(read: () => T) {
  let kept: { text: string; value: T } | undefined;
  return computed(() => {
    const value = read();
    const text = JSON.stringify(value);
    if (!kept || kept.text !== text) kept = { text, value };
    return kept.value;
  });
}
