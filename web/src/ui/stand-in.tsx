// A native text field, with the editor's colours and line numbers drawn over it.
import type { Signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Problem } from "../scene.js";

export interface EditorProps {
  label: string;
  text: string;
  problem: Problem | null;
  /** `isNew` where most of the text was replaced at once. */
  onChange(text: string, isNew: boolean): void;
}

/** Long enough for the second click of a double click. */
const CLICK_PAUSE_MS = 500;

const KINDS = ["comment", "string", "number", "keyword"];
const TOKEN =
  /(#.*)|((?:\b[bfr])?(?:"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'))|((?:\b\d+(?:\.\d+)?|\B\.\d+)(?:e[-+]?\d+)?)|\b(import|from|as|def|class|lambda|return|for|while|in|if|elif|else|with|try|except|and|or|not|is|assert|True|False|None)\b/g;

function lines(text: string, { from = 0, to = 0 } = {}) {
  const kinds = new Array<string>(text.length).fill("");
  for (const { index, 0: token, ...groups } of text.matchAll(TOKEN))
    kinds.fill(`tok-${KINDS.find((_, i) => groups[i + 1])}`, index, index + token.length);
  for (let at = from; at < to; at++) kinds[at] += " cm-lintRange";
  let next = 0;
  return text.split("\n").map((line) => {
    const pieces = [];
    for (let from = next, end = next + line.length; from < end; from = next) {
      while (next < end && kinds[next] === kinds[from]) next++;
      pieces.push(<span class={kinds[from]}>{text.slice(from, next)}</span>);
    }
    next++;
    return <div>{pieces}</div>;
  });
}

/** `inUse` is true while a swap would cut short a press, a native menu or an input method's composition. */
export function StandIn({ label, text, problem, onChange, inUse }: EditorProps & { inUse: Signal<boolean> }) {
  const replacesMost = useRef(false);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  const setInUse = (now: boolean) => {
    clearTimeout(pause.current);
    inUse.value = now;
  };
  return (
    <div class="stand-in">
      <textarea
        aria-label={label}
        value={text}
        rows={1}
        spellcheck={false}
        autocapitalize="off"
        autocorrect="off"
        onBeforeInput={({ currentTarget: field }) =>
          (replacesMost.current = field.selectionEnd - field.selectionStart > field.value.length / 2)
        }
        onInput={(event) => onChange(event.currentTarget.value, replacesMost.current)}
        onPointerDown={() => setInUse(true)}
        onCompositionStart={() => setInUse(true)}
        onClick={() => (pause.current = setTimeout(() => setInUse(false), CLICK_PAUSE_MS))}
        onKeyUp={(event) => setInUse(event.isComposing)}
        onBlur={() => setInUse(false)}
      />
      <pre aria-hidden="true">{lines(text, problem?.span)}</pre>
    </div>
  );
}
