import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { formatShape } from "../format.js";
import { extras, withExtras } from "../lazy.js";
import { comparison } from "../state/analysis.js";
import { patternOf, PATTERNS } from "../state/snippet.js";
import { steady } from "../state/steady.js";
import { current } from "../state/store.js";
import { t } from "../text/language.js";
import { Field } from "./field.js";

const ACCEPTED_FILES = ".npy,.csv,.tsv,.txt,.png,.jpg,.jpeg";

const rows = steady(() =>
  (comparison.value?.inputs ?? []).map((input) => {
    const { name, shape, dtype } = input;
    return { name, shape, dtype, active: patternOf(current.peek().source, input) };
  }),
);

function Row({ name, shape, dtype, active }: (typeof rows.value)[number]) {
  const pasting = useSignal(false);
  const picker = useRef<HTMLInputElement>(null);
  const picked = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    withExtras(({ useFiles }) => useFiles(files, name));
    currentTarget.value = "";
  };
  return (
    <div class="input" data-input={name} role="group" aria-label={t().inputNamed(name)}>
      <b class="mono">{name}</b>
      <Field
        aria-label={t().shapeOf(name)}
        text={formatShape(shape)}
        onCommit={(text) => withExtras(({ reshape }) => reshape(name, text))}
      />
      <span class="muted mono">{dtype}</span>
      <span class="segments">
        {PATTERNS.map((pattern) => (
          <button
            aria-pressed={pattern === active}
            onClick={() => withExtras(({ refill }) => refill(name, { pattern }))}
          >
            {t().patterns[pattern]}
          </button>
        ))}
        <button onClick={() => withExtras(() => (pasting.value = true))}>{t().paste}</button>
        <button onClick={() => picker.current?.click()}>{t().file}</button>
      </span>
      <input ref={picker} type="file" hidden multiple accept={ACCEPTED_FILES} onChange={picked} />
      {pasting.value && extras.value && (
        <extras.value.PasteDialog name={name} onClose={() => (pasting.value = false)} />
      )}
    </div>
  );
}

export const Inputs = () => (
  <div class="inputs">
    {rows.value.map((row) => (
      <Row key={row.name} {...row} />
    ))}
  </div>
);
