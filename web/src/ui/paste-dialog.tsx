import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useText } from "../state/data.js";
import { describe } from "../state/notice.js";
import { t } from "../text/language.js";
import { Dialog } from "./dialog.js";

export function PasteDialog({ name, onClose }: { name: string; onClose(): void }) {
  const problem = useSignal("");
  const field = useRef<HTMLTextAreaElement>(null);
  const apply = () =>
    useText(field.current?.value ?? "", name).then(onClose, (error) => (problem.value = describe(error)));
  return (
    <Dialog title={t().pasteTitle(name)} onClose={onClose}>
      <textarea
        ref={field}
        rows={8}
        aria-label={t().pasteHint}
        placeholder={t().pasteHint}
        spellcheck={false}
      />
      <div class="line">
        <p class="warning grow" role="alert">
          {problem.value}
        </p>
        <button class="primary" onClick={apply}>
          {t().apply}
        </button>
      </div>
    </Dialog>
  );
}
