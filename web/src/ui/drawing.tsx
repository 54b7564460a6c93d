import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Block, MARGIN, outerSize, Svg } from "../pictures/block.js";

/** A browser lays out every text of an SVG again when its size changes, so it grows in large steps and is clipped. */
const HEIGHT_STEP = 512;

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
  const room = width.value;
  if (room === 0) return <div class="drawing" ref={host} />;
  const block = draw(room - 2 * MARGIN);
  const [across, down] = outerSize(block);
  const size = [Math.max(room, across), Math.ceil(down / HEIGHT_STEP) * HEIGHT_STEP];
  const scale = room / size[0];
  return (
    <div class="drawing" ref={host} style={`height:${down * scale}px`} data-width={across} data-height={down}>
      <Svg {...{ block, label, size, scale }} />
    </div>
  );
}
