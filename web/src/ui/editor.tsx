// CodeMirror is larger than the rest of the page, so a plain field stands in until someone reaches for it.
import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type * as CodeMirror from "./codemirror.js";
import { type EditorProps, StandIn } from "./stand-in.js";

const NEAR_PIXELS = 40;

const library = signal<typeof CodeMirror | null>(null);
const waiting = new AbortController();

function fetchLibrary() {
  waiting.abort();
  // Without it the stand-in goes on working.
  import("./codemirror.js").then((loaded) => (library.value = loaded), console.warn);
}

function onPointer({ clientX: x, clientY: y }: PointerEvent) {
  const isNear = (editor: Element) => {
    const { left, right, top, bottom } = editor.getBoundingClientRect();
    return Math.max(left - x, x - right, top - y, y - bottom) < NEAR_PIXELS;
  };
  if ([...document.querySelectorAll(".editor")].some(isNear)) fetchLibrary();
}

addEventListener("pointermove", onPointer, { signal: waiting.signal });
addEventListener("pointerdown", onPointer, { signal: waiting.signal });
addEventListener("keydown", fetchLibrary, { signal: waiting.signal });

export function Editor(props: EditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const inUse = useSignal(false);
  const rich = useSignal<ReturnType<typeof CodeMirror.createEditor> | null>(null);
  const create = inUse.value ? undefined : library.value?.createEditor;
  useLayoutEffect(() => {
    const field = host.current?.querySelector("textarea");
    if (!create || !host.current || !field || rich.value) return;
    rich.value = create(host.current, field, (...edited) => latest.current.onChange(...edited));
  }, [create]);
  useLayoutEffect(() => () => rich.peek()?.destroy(), []);

  const editor = rich.value;
  useLayoutEffect(() => editor?.setText(props.text), [editor, props.text]);
  useLayoutEffect(() => editor?.setProblem(props.problem), [editor, props.problem]);
  useLayoutEffect(() => editor?.setLabel(props.label), [editor, props.label]);
  return (
    <div class="editor" ref={host} onFocusIn={fetchLibrary}>
      {!editor && <StandIn {...props} inUse={inUse} />}
    </div>
  );
}
