import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

export type MenuItem = [text: string, action: () => unknown] | false;

interface Props {
  label: string;
  items(): MenuItem[];
  children: ComponentChildren;
}

/** A button that discloses a few actions. */
export function Menu({ label, items, children }: Props) {
  const open = useSignal(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = () => {
    open.value = false;
    button.current?.focus();
  };
  useEffect(() => {
    if (!open.value) return;
    const listening = new AbortController();
    const outside = (event: Event) => {
      if (!event.composedPath().includes(button.current?.parentNode as Node)) open.value = false;
    };
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, outside, { signal: listening.signal });
    return () => listening.abort();
  }, [open.value]);

  return (
    <div class="menu" onKeyDown={(event) => event.key === "Escape" && close()}>
      <button
        ref={button}
        class="plain"
        aria-label={label}
        aria-expanded={open.value}
        onClick={() => (open.value = !open.value)}
      >
        {children}
      </button>
      {open.value && (
        <div class="items" onClick={close}>
          {items().map(
            (item) =>
              item && (
                <button class="plain" onClick={item[1]}>
                  {item[0]}
                </button>
              ),
          )}
        </div>
      )}
    </div>
  );
}
