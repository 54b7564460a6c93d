// The editor proper. Undo is the page's own, since it covers columns and files as well as text.
import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type CompletionContext,
} from "@codemirror/autocomplete";
import { standardKeymap, toggleComment } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Problem } from "../scene.js";
import { ask } from "../state/engine.js";

const fromOutside = Annotation.define<boolean>();

async function complete(context: CompletionContext) {
  const word = context.matchBefore(/\w*/);
  if (!word || (!word.text && !context.explicit && !context.matchBefore(/[A-Za-z_)\]]\w*\./))) return null;
  const before = context.state.sliceDoc(0, word.from);
  const options = await ask((engine) => engine.complete(before)).catch(() => []);
  return { from: word.from, options, validFor: /^\w*$/ };
}

/** The smallest single replacement, so that the cursor stays where it was. */
function difference(old: string, next: string) {
  const shorter = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === next[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: next.slice(head, next.length - tail) };
}

/** Takes over from `field`, with its text, selection, focus and scroll position. */
export function createEditor(
  parent: HTMLElement,
  field: HTMLTextAreaElement,
  onChange: (text: string, isNew: boolean) => void,
) {
  const attributes = new Compartment();
  const named = (label: string) => EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
  const ends = [field.selectionStart, field.selectionEnd];
  const [anchor, head] = field.selectionDirection === "backward" ? ends.reverse() : ends;
  const view = new EditorView({
    parent,
    doc: field.value,
    selection: { anchor, head },
    extensions: [
      attributes.of(named(field.getAttribute("aria-label") ?? "")),
      pythonLanguage,
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [complete], icons: false }),
      keymap.of([...closeBracketsKeymap, ...standardKeymap, { key: "Mod-/", run: toggleComment }]),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged, changes, state, transactions }) => {
        if (!docChanged || transactions.some((step) => step.annotation(fromOutside))) return;
        let kept = 0;
        changes.iterGaps((_from, _to, length) => (kept += length));
        onChange(state.doc.toString(), kept < changes.length / 2);
      }),
    ],
  });
  view.scrollDOM.scrollTop = field.parentElement?.scrollTop ?? 0;
  if (document.activeElement === field) view.focus();
  return {
    destroy: () => view.destroy(),
    setLabel: (label: string) => view.dispatch({ effects: attributes.reconfigure(named(label)) }),
    setText(text: string) {
      const old = view.state.doc.toString();
      if (text !== old) view.dispatch({ changes: difference(old, text), annotations: fromOutside.of(true) });
    },
    setProblem(problem: Problem | null) {
      const { span, message = "" } = problem ?? {};
      const [from, to] = [span?.from, span?.to].map((at) => Math.min(at ?? 0, view.state.doc.length));
      view.dispatch(setDiagnostics(view.state, span ? [{ from, to, message, severity: "error" }] : []));
    },
  };
}
