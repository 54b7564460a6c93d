// A control for each argument of the chosen call. Each one edits that argument in the text.
import { useSignal } from "@preact/signals";
import { useId, useMemo } from "preact/hooks";
import type { Control } from "../scene.js";
import { comparison, edit, status } from "../state/analysis.js";
import { tupleOf, withArgument } from "../state/snippet.js";
import { t } from "../text/language.js";
import { Field } from "./field.js";

function set(name: string, text: (control: Control) => string) {
  edit(`argument ${name}`, ({ controls }, { source }) => {
    const control = controls.find((candidate) => candidate.name === name);
    return control ? { source: withArgument(source, control, text(control)) } : null;
  });
}

/** While a change is on its way through the engine, a widget shows what the user chose. */
function useEager<T>(settled: T) {
  const chosen = useSignal<{ value: T } | null>(null);
  if (chosen.peek() && (status.value === "idle" || status.value === "stopped")) chosen.value = null;
  return [chosen.value ? chosen.value.value : settled, (value: T) => (chosen.value = { value })] as const;
}

function Slider({ control, index, id }: { control: Control; index: number; id: string }) {
  const { name, numbers, range } = control;
  const [value, choose] = useEager(numbers[index] ?? range[0]);
  const move = (next: number) => {
    set(name, ({ text, numbers: old }) => {
      const items = Object.assign([...old], { [index]: next });
      return text.startsWith("[")
        ? `[${items.join(", ")}]`
        : text.startsWith("(")
          ? tupleOf(items)
          : `${next}`;
    });
    choose(next);
  };
  return (
    <input
      type="range"
      id={index === 0 ? id : undefined}
      class={numbers.length === 0 ? "unset" : ""}
      aria-label={numbers.length > 1 ? `${name}[${index}]` : undefined}
      min={range[0]}
      max={range[1]}
      value={value}
      onInput={(event) => move(event.currentTarget.valueAsNumber)}
    />
  );
}

function Switch({ control: { name, text }, id }: { control: Control; id: string }) {
  const [on, choose] = useEager(text === "True");
  const flip = (next: boolean) => {
    set(name, () => (next ? "True" : "False"));
    choose(next);
  };
  return (
    <input type="checkbox" id={id} checked={on} onChange={(event) => flip(event.currentTarget.checked)} />
  );
}

function Widget({ control, id }: { control: Control; id: string }) {
  const { name, text, numbers, choices } = control;
  // A string, such as an equation, may be typed without its quotes.
  const isBare = (next: string) => /^["']/.test(text) && !/^\s*(["']|None\s*$)/.test(next);
  const commit = (next: string) => set(name, () => (isBare(next) ? JSON.stringify(next) : next));
  switch (control.widget) {
    case "switch":
      return <Switch control={control} id={id} />;
    case "text":
      return <Field id={id} class="grow" text={text} onCommit={commit} />;
    case "choice":
      return (
        <select id={id} value={text} onChange={(event) => commit(event.currentTarget.value)}>
          {choices.map((choice) => (
            <option value={choice}>{choice}</option>
          ))}
        </select>
      );
    case "sliders":
      return (
        <>
          <span class="sliders">
            {(numbers.length > 0 ? numbers : [0]).map((_, index) => (
              <Slider control={control} index={index} id={id} />
            ))}
          </span>
          <Field class="value" aria-label={t().valueOf(name)} text={text} onCommit={commit} />
        </>
      );
  }
}

function Row({ control }: { control: Control }) {
  const id = useId();
  const given = "from" in control.place;
  // A move leaves all rows but one as they were, except for their places in the text, which they do not show.
  return useMemo(
    () => (
      <div class={`control ${control.widget}-control ${given ? "given" : ""}`}>
        <label for={id}>{control.name}</label>
        <Widget control={control} id={id} />
      </div>
    ),
    [JSON.stringify({ ...control, place: given })],
  );
}

export const Controls = () => (
  <div class="controls" role="group" aria-label={t().arguments}>
    {comparison.value?.controls.map((control) => (
      <Row key={control.name} control={control} />
    ))}
  </div>
);
