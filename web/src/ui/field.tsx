import { useSignal } from "@preact/signals";

/** A text field that is not overwritten while it is being typed in. */
export function Field({
  text,
  onCommit,
  ...rest
}: {
  text: string;
  onCommit(text: string): void;
  id?: string;
  class?: string;
  "aria-label"?: string;
}) {
  const draft = useSignal<string | null>(null);
  const commit = () => {
    if (draft.value?.trim() && draft.value !== text) onCommit(draft.value);
    draft.value = null;
  };
  return (
    <input
      {...rest}
      type="text"
      spellcheck={false}
      autocapitalize="off"
      value={draft.value ?? text}
      onInput={(event) => (draft.value = event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Enter" && commit()}
      onBlur={commit}
    />
  );
}
