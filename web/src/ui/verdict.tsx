// The answer in one sentence, above the columns.
import type { ComponentChildren } from "preact";
import { formatShape } from "../format.js";
import { type Column, type Comparison, differs, headlineOf, type Problem } from "../scene.js";
import { loadExample } from "../state/address.js";
import { advice, delay, failure, frameworkOf, run, scene } from "../state/analysis.js";
import { progress, stopEngine } from "../state/engine.js";
import { t } from "../text/language.js";

export const problemTitle = ({ kind, type }: Problem) => (kind === "rejected" ? type : t().problems[kind]);

function titles(columns: Column[], all: Column[]) {
  const names = columns.map(({ framework, documentedOnly }) => {
    const { title, version } = frameworkOf(framework);
    const twin = all.some(
      (other) => other.framework !== framework && frameworkOf(other.framework).title === title,
    );
    const name = twin || framework.includes("@") ? `${title} ${version}` : title;
    return documentedOnly ? t().onPaper(name) : name;
  });
  return [...new Set(names)];
}

const Bar = ({ tone, sign, children }: { tone: string; sign: string; children: ComponentChildren }) => (
  <div class={`verdict ${tone}`} role="status">
    <span class="sign" aria-hidden="true">
      {sign}
    </span>
    <p>{children}</p>
  </div>
);

function Agreement({ comparison }: { comparison: Comparison }) {
  const searches =
    advice.value.about === comparison ? advice.value.columns.map((found) => found?.search) : [];
  const index = searches.findIndex((search) => search?.example);
  const example = searches[index]?.example;
  if (!example) return <span class="muted">{searches.find(Boolean)?.searched}</span>;
  return (
    <>
      {t().butNotAlways(example.shapes.map(formatShape))} {example.cause}{" "}
      <button class="link" onClick={() => loadExample(example, comparison.columns[index])}>
        {t().loadExample}
      </button>
    </>
  );
}

function Answer({ comparison }: { comparison: Comparison }) {
  const { columns } = comparison;
  const named = (test: (column: Column) => boolean) => titles(columns.filter(test), columns);
  const [different, same] = [
    named(({ verdict }) => differs(verdict)),
    named(({ verdict }) => verdict === "same"),
  ];
  const { problem } = columns[0];
  const headline = headlineOf(columns);
  if (headline) {
    const source = frameworkOf(columns[0].framework).title;
    return (
      <Bar tone="differs" sign="≠">
        <strong>{t().differ(different, source)}</strong> {headline.cause}{" "}
        {same.length > 0 && <span class="muted">{t().agreeWith(same, source)}</span>}
      </Bar>
    );
  }
  const agreeing = named(({ verdict }) => ["source", "same", "both"].includes(verdict));
  if (problem) {
    return (
      <Bar tone="differs" sign="✕">
        <strong>{problem.kind === "rejected" ? t().allRaise(agreeing) : problemTitle(problem)}</strong>{" "}
        {problem.message}{" "}
        {comparison.lesson?.kind === "collate" && <span class="muted">{t().remediesBelow}</span>}
      </Bar>
    );
  }
  if (same.length === 0)
    return (
      <Bar tone="quiet" sign="·">
        {columns.find(({ verdict, cause }) => verdict === "unknown" && cause)?.cause ?? t().nothingToCompare}
      </Bar>
    );
  return (
    <Bar tone="same" sign="=">
      <strong>{t().allAgree(agreeing)}</strong> <Agreement comparison={comparison} />
    </Bar>
  );
}

export function Verdict() {
  const shown = scene.value;
  if (delay.value === "stopped") {
    return (
      <Bar tone="quiet" sign="■">
        {failure.value === null ? t().stopped : t().engineFailed(failure.value)}{" "}
        <button class="link" onClick={run}>
          {t().runAgain}
        </button>
      </Bar>
    );
  }
  if (!shown)
    return (
      <Bar tone="quiet" sign="…">
        {t().loading}
      </Bar>
    );
  if (delay.value === "slow") {
    const { done, total } = progress.value ?? {};
    return (
      <Bar tone="quiet" sign="…">
        {t().working}{" "}
        {total ? (
          <progress value={done} max={total} aria-label={t().working} />
        ) : (
          <progress aria-label={t().working} />
        )}{" "}
        <button class="link" onClick={stopEngine}>
          {t().stop}
        </button>
      </Bar>
    );
  }
  const { problem, comparison } = shown;
  const explained = comparison?.columns[0].problem;
  return (
    <>
      {problem && !explained && (
        <Bar tone="differs" sign="!">
          <strong>{t().atLine(problemTitle(problem), problem.line ?? 1)}</strong> {problem.message}
        </Bar>
      )}
      {comparison ? (
        <Answer comparison={comparison} />
      ) : (
        !problem && (
          <Bar tone="quiet" sign="·">
            {t().noOperation}
          </Bar>
        )
      )}
    </>
  );
}
