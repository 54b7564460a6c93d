import { unravel } from "../box.js";
import { editing, setCell } from "../state/cell.js";
import { parseCell } from "../state/parse-cell.js";
import { numberText } from "../state/python.js";
import { t } from "../text/language.js";
import { Dialog } from "./dialog.js";

export function CellDialog() {
  const cell = editing.value;
  if (!cell) return null;
  const close = () => (editing.value = null);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const field = (event.target as HTMLFormElement).elements[0] as HTMLInputElement;
    const value = parseCell(field.value, cell.dtype);
    field.setCustomValidity(value === null ? t().notANumber(cell.dtype) : "");
    if (value === null) return void field.reportValidity();
    setCell(cell, value);
    close();
  };
  const shown = cell.data[cell.index];
  return (
    <Dialog title={t().editCell} onClose={close}>
      <form class="line" onSubmit={submit}>
        <label class="line mono">
          {cell.name}[{unravel(cell.index, cell.shape).join(", ")}] =
          <input
            type="text"
            defaultValue={Number.isFinite(shown) ? numberText(shown, cell.dtype) : `${shown}`}
            onInput={(event) => event.currentTarget.setCustomValidity("")}
          />
        </label>
        <button class="primary">{t().apply}</button>
      </form>
    </Dialog>
  );
}
