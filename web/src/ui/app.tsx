import { useComputed } from "@preact/signals";
import { extras } from "../lazy.js";
import { Patterns } from "../pictures/block.js";
import { advice, comparison, delay, scene, status } from "../state/analysis.js";
import { supported } from "../state/engine.js";
import { notice } from "../state/notice.js";
import { change, current } from "../state/store.js";
import { t } from "../text/language.js";
import { Columns } from "./columns.js";
import { Controls } from "./controls.js";
import { Editor } from "./editor.js";
import { draggingFiles } from "./gestures.js";
import { Header } from "./header.js";
import { IconButton } from "./icon.js";
import { Inputs } from "./inputs.js";
import { Remarks, Steps } from "./remarks.js";
import { Toolbar } from "./toolbar.js";
import { Verdict } from "./verdict.js";

function Source() {
  const problem = useComputed(() => scene.value?.problem ?? null).value;
  // Most of the text replaced at once is a new snippet, to which the old choices do not apply.
  const onChange = (source: string, isNew: boolean) =>
    change({ source, ...(isNew && { step: null, guesses: {} }) }, "typing");
  return <Editor label={t().snippet} text={current.value.source} problem={problem} onChange={onChange} />;
}

function Settings() {
  const shown = comparison.value;
  return (
    <div class="settings" inert={scene.value?.comparison === null}>
      <Controls />
      <Inputs />
      {shown && shown.controls.length + shown.inputs.length === 0 && <p class="muted">{t().noControls}</p>}
    </div>
  );
}

/** As a popover, a notice also shows above an open dialog. */
const raise = (element: HTMLElement | null) => void element?.showPopover?.();

function Notice() {
  return (
    <div role="status">
      {notice.value && (
        <p
          key={notice.value}
          ref={raise}
          popover="manual"
          class={notice.value.isProblem ? "notice problem" : "notice"}
        >
          {notice.value.text}
          <IconButton name="close" label={t().close} onClick={() => (notice.value = null)} />
        </p>
      )}
    </div>
  );
}

function Results() {
  const stale = delay.value !== null || !scene.value?.comparison;
  return (
    comparison.value && (
      <div class="results" inert={stale}>
        <Toolbar />
        <Columns />
        {extras.value && <extras.value.Lesson />}
      </div>
    )
  );
}

/** Tells tests and the benchmark when what is shown is final. */
const Busy = () => (
  <div hidden data-status={status.value} data-advised={advice.value.about === comparison.value} />
);

export function App() {
  return (
    <div class="app">
      <Header />
      <main>
        <section class="workbench">
          <div class="code">
            <Source />
            <Steps />
            <Remarks />
          </div>
          <Settings />
        </section>
        <section class="answer">
          {supported ? <Verdict /> : <p class="verdict differs">{t().noSimd}</p>}
        </section>
        <Results />
      </main>
      <footer>
        <span>{t().privacy}</span>
        <a href="third-party-notices.txt">{t().licences}</a>
      </footer>
      {draggingFiles.value && <p class="drop-hint">{t().dropHint}</p>}
      <Notice />
      {extras.value && <extras.value.CellDialog />}
      <Patterns />
      <Busy />
    </div>
  );
}
