import { formatCount } from "../format.js";
import { withExtras } from "../lazy.js";
import type { Column } from "../scene.js";
import { comparison, frameworkOf, frameworks, fullName } from "../state/analysis.js";
import { addColumns, change, changeColumn, current } from "../state/store.js";
import { t } from "../text/language.js";
import { Icon } from "./icon.js";
import { Menu, type MenuItem } from "./menu.js";

/** For each framework, how many of its real answers the tests replay. The build counts them. */
declare const RECORDED_CALLS: Record<string, number | undefined>;

const SIGNS = {
  source: "",
  same: "=",
  both: "=",
  shape: "≠",
  values: "≠",
  dtype: "≠",
  runs: "≠",
  raises: "✕",
  absent: "∅",
  unnamed: "∅",
  unknown: "?",
};

function actionsOf(index: number): MenuItem[] {
  const column = comparison.value?.columns[index];
  if (!column) return [];
  const { framework, choice, verdict, code, picture } = column;
  const isSource = verdict === "source";
  const own = current.value.columns[choice]?.code;
  const asking = (action: "makeSource" | "shrink" | "saveResult"): MenuItem => [
    t()[action],
    () => withExtras((loaded) => loaded[action](index, column)),
  ];
  return [
    !isSource && picture !== null && asking("makeSource"),
    !isSource && own === undefined && [t().ownCode, () => changeColumn(choice, { framework, code })],
    own !== undefined && [t().followSource, () => changeColumn(choice, { framework })],
    ["shape", "values", "dtype", "raises", "runs"].includes(verdict) && asking("shrink"),
    Boolean(picture?.outputs[0]?.values) && asking("saveResult"),
    isSource && [t().compareAnother, () => addColumns([{ framework, code }])],
    !isSource && [t().removeColumn, () => changeColumn(choice, null)],
  ];
}

/** It takes only what it shows, so that a drag does not draw it again. */
export function ColumnHeader({
  framework,
  choice,
  verdict,
  documentedOnly,
  index,
}: Pick<Column, "framework" | "choice" | "verdict" | "documentedOnly"> & { index: number }) {
  const isSource = verdict === "source";
  const offered = frameworks.value.filter(({ title }) => !isSource || title === frameworkOf(framework).title);
  const choose = (id: string) => {
    if (!isSource) return changeColumn(choice, { ...current.value.columns[choice], framework: id });
    change({ guesses: { ...current.value.guesses, version: id } });
  };
  const calls = RECORDED_CALLS[framework];
  return (
    <header>
      <h2>
        {offered.length > 1 ? (
          <select
            aria-label={t().framework}
            value={framework}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {offered.map(({ id }) => (
              <option value={id}>{fullName(id)}</option>
            ))}
          </select>
        ) : (
          fullName(framework)
        )}
      </h2>
      <span class={`badge ${verdict}`}>
        {SIGNS[verdict]} {t().verdicts[verdict]}
      </span>
      <span
        class="evidence"
        title={calls && !documentedOnly ? t().evidenceDetail(fullName(framework)) : t().documentedDetail}
      >
        {verdict !== "unnamed" &&
          (calls && !documentedOnly ? t().evidence(formatCount(calls)) : t().documentedOnly)}
      </span>
      <Menu label={t().columnActions(fullName(framework))} items={() => actionsOf(index)}>
        <Icon name="more" />
      </Menu>
    </header>
  );
}
