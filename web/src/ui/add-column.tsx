import { comparison, frameworks, fullName } from "../state/analysis.js";
import { steady } from "../state/steady.js";
import { addColumns } from "../state/store.js";
import { t } from "../text/language.js";
import { Icon } from "./icon.js";
import { Menu, type MenuItem } from "./menu.js";

const shownFrameworks = steady(() => comparison.value?.columns.map(({ framework }) => framework) ?? []);

export function AddColumn() {
  const shown = shownFrameworks.value;
  const missing = frameworks.value.filter(({ id }) => !shown.includes(id));
  const add = (added: typeof missing) => () => addColumns(added.map(({ id }) => ({ framework: id })));
  const latest = missing.filter(({ id }) => !id.includes("@"));
  if (missing.length === 0 || shown.length === 0) return null;
  const items: MenuItem[] = missing.map((framework) => [fullName(framework.id), add([framework])]);
  return (
    <Menu
      label={t().addColumn}
      items={() => [...items, latest.length > 1 && [t().allFrameworks, add(latest)]]}
    >
      <Icon name="add" /> {t().addColumn}
    </Menu>
  );
}
