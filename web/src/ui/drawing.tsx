import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Block, Svg } from "../pictures/block.js";

const MARGINS = 6;

/** Draws a picture to fit the room that it is given. */
export function Drawing({ label, draw }: { label: string; draw(width: number): Block }) {
  const host = useRef<HTMLDivElement>(null);
  const width = useSignal(0);
  useLayoutEffect(() => {
    const measure = () => (width.value = host.current?.clientWidth ?? 0);
    // Drawing inside the observer's own callback would resize what it observes.
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (Math.round(contentRect.width) !== width.peek()) requestAnimationFrame(measure);
    });
    measure();
    if (host.current) observer.observe(host.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="drawing" ref={host}>
      {width.value > 0 && <Svg block={draw(width.value - MARGINS)} label={label} />}
    </div>
  );
}
