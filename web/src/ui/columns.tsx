import { computed } from "@preact/signals";
import { draw } from "../pictures/picture.js";
import { type Column, differs, headlineOf, type Match, type Picture } from "../scene.js";
import { copy } from "../share/copy.js";
import { loadExample } from "../state/address.js";
import { advice, comparison, fullName } from "../state/analysis.js";
import { lighting } from "../state/focus.js";
import { changeColumn, current } from "../state/store.js";
import { t } from "../text/language.js";
import { ColumnHeader } from "./column-header.js";
import { Drawing } from "./drawing.js";
import { Editor } from "./editor.js";
import { problemTitle } from "./verdict.js";

/** How much of its code an exported picture shows above a column. */
const MOST_EXPORTED_CODE = 120;
/** Longer matching code scrolls, or it would push that of the other columns out of sight. */
const MOST_UNSCROLLED_CODE = 320;

function exported(code: string) {
  const line = code.trim().replace(/\n+/g, "; ");
  return line.length > MOST_EXPORTED_CODE ? `…${line.slice(-MOST_EXPORTED_CODE)}` : line;
}

interface Props {
  column: Column;
  index: number;
}

const choices = computed(() => current.value.columns);

function Code({ column: { choice, framework, code, problem } }: { column: Column }) {
  const own = choices.value[choice]?.code;
  if (own === undefined) return <pre class="call">{code}</pre>;
  const onChange = (text: string) =>
    changeColumn(choice, { ...current.value.columns[choice], code: text }, `column ${choice}`);
  return <Editor label={t().codeOf(fullName(framework))} text={own} problem={problem} onChange={onChange} />;
}

/** A photograph too large for its own pane is shown as the remedies show it. */
function withThumbnails(picture: Picture): Picture {
  const lesson = comparison.value?.lesson;
  const samples = lesson?.kind === "collate" ? lesson.samples : [];
  const inputs = picture.inputs.map(
    (pane) => (pane.look === "outline" && samples.find(({ label }) => label === pane.label)) || pane,
  );
  return { ...picture, inputs };
}

function Figure({ column, index, picture }: Props & { picture: Picture }) {
  const { cells: lit = {}, arithmetic = "" } = lighting.value[index] ?? {};
  const peers = comparison.value?.columns.flatMap((other) => other.picture ?? []) ?? [];
  const refused = column.problem?.kind === "rejected";
  return (
    <>
      <Drawing
        label={fullName(column.framework)}
        draw={(width) => draw(withThumbnails(picture), { width, lit, peers, refused })}
      />
      {picture.outputs.length > 0 && (
        <p class="arithmetic" aria-live={index === 0 ? "polite" : undefined}>
          {arithmetic}
        </p>
      )}
    </>
  );
}

function Matching({
  title,
  match,
  framework,
  choice,
  verdict,
}: { title: string; match: Match } & Pick<Column, "framework" | "choice" | "verdict">) {
  const { code, imports, fidelity, notes } = match;
  const whole = `${imports.trim()}\n${code}`.trim();
  return (
    <div class="match">
      <div class="line tight">
        <h3>{fidelity === "none" ? t().fidelity.none : title}</h3>
        {fidelity !== "none" && (
          <>
            <span class="muted grow">{t().fidelity[fidelity]}</span>
            {verdict !== "source" && (
              <button onClick={() => changeColumn(choice, { framework, code: whole })}>{t().tryIt}</button>
            )}
            <button onClick={() => copy(whole)}>{t().copy}</button>
          </>
        )}
      </div>
      {code !== "" && <pre tabindex={code.length > MOST_UNSCROLLED_CODE ? 0 : undefined}>{code}</pre>}
      {notes.map((note) => (
        <p class="muted">{note}</p>
      ))}
    </div>
  );
}

function Advice({ column, index }: Props) {
  const { about, columns } = advice.value;
  const earlier = about?.columns[index];
  const shown = comparison.value;
  if (
    !columns[index] ||
    earlier?.framework !== column.framework ||
    earlier.verdict !== column.verdict ||
    about?.family !== shown?.family
  )
    return null;
  const { match, withoutEinsum, search } = columns[index];
  const whose = { framework: column.framework, choice: column.choice, verdict: column.verdict };
  const example = shown && headlineOf(shown.columns) && search?.example;
  return (
    <div class="advice" inert={about !== shown}>
      {match && <Matching title={t().toMatch} match={match} {...whose} />}
      {withoutEinsum?.code && <Matching title={t().withoutEinsum} match={withoutEinsum} {...whose} />}
      {example && (
        <p class="muted">
          {t().sameHereOnly}{" "}
          <button class="link" onClick={() => loadExample(example, column)}>
            {t().loadExample}
          </button>
        </p>
      )}
    </div>
  );
}

function Side({ column, index }: Props) {
  const { framework, choice, verdict, documentedOnly, picture, problem, cause, quirks, unspecified } = column;
  const headline = headlineOf(comparison.value?.columns ?? []);
  const isSaid = (text: string) => [cause, problem?.message].some((said) => said?.includes(text));
  const ownCause = cause !== headline?.cause && !(problem && cause?.includes(problem.message)) && cause;
  return (
    <article
      class={differs(verdict) ? "column different" : "column"}
      data-framework={framework}
      data-verdict={verdict}
      data-call={exported(column.code)}
    >
      <ColumnHeader {...{ framework, choice, verdict, documentedOnly, index }} />
      <Code column={column} />
      <div class="body">
        {picture && <Figure column={column} index={index} picture={picture} />}
        {verdict === "unnamed" && <p class="muted">{t().unnamed(fullName(framework))}</p>}
        {problem && (
          <p class={`raised ${problem.kind}`}>
            <strong>{problemTitle(problem)}</strong> {problem.message}
          </p>
        )}
        {ownCause && <p>{ownCause}</p>}
        {quirks.map((quirk) => !isSaid(quirk) && <p class="muted">{quirk}</p>)}
        {unspecified && <p class="warning">{t().unspecified}</p>}
        <Advice column={column} index={index} />
      </div>
    </article>
  );
}

export const Columns = () => (
  <div class="columns">
    {comparison.value?.columns.map((column, index) => (
      <Side key={index} column={column} index={index} />
    ))}
  </div>
);
