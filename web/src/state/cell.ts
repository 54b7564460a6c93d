// Editing one cell of an input, or of a result that shares the input's storage.
import { signal } from "@preact/signals";
import { t } from "../text/language.js";
import type { EditableCell } from "../worker/service.js";
import { editInput, MOST_LITERAL_VALUES } from "./data.js";
import { ask } from "./engine.js";
import { focus } from "./focus.js";
import { notify, report } from "./notice.js";
import { literal, numberText, withInput } from "./python.js";
import { splice } from "./snippet.js";

export const editing = signal<EditableCell | null>(null);

export function editCell() {
  const pointed = focus.value;
  if (!pointed) return;
  ask((engine) => engine.editableCell(pointed, MOST_LITERAL_VALUES)).then((cell) => {
    editing.value = cell;
    if (!cell) notify(t().notEditable(MOST_LITERAL_VALUES));
  }, report);
}

export function setCell({ name, index, data: values }: EditableCell, value: number | bigint) {
  editInput(name, (input, { source }) => {
    // Where the text spells out these very values, only the one number changes.
    const statement = source.slice(input.span.from, input.span.to);
    const spelled = [...statement.matchAll(/(?<=[[,]\s*)-?\d+\.?\d*(?=\s*[\],])/g)];
    if (
      spelled.length === values.length &&
      spelled.every(([text], i) => text.replace(/\.0*$/, "") === numberText(values[i], input.dtype))
    ) {
      const { 0: old, index: offset } = spelled[index];
      const from = input.span.from + offset;
      const text = numberText(value, input.dtype).replace(/^-?\d+$/, old.includes(".") ? "$&." : "$&");
      return { source: splice(source, { from, to: from + old.length }, text) };
    }
    const data = Array.from<number | bigint>(values).with(index, value);
    return {
      source: withInput(source, input, (np) => literal(np, { shape: input.shape, data }, input.dtype)),
    };
  });
}
