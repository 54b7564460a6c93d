// A large plane on a canvas. All heat maps share one viewport, so that they stay comparable.
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp, range } from "../box.js";
import { formatNumber } from "../format.js";
import { MARK, type Pane } from "../scene.js";
import { showDifferences, viewport, zoomBy } from "../state/viewport.js";
import type { Block, Canvas } from "./block.js";
import { navigable, pointable } from "./interaction.js";

const LARGEST_SIDE = 224;
const SMALLEST_SIDE = 28;
const FEW_SPOTS = 16;
const MOST_PIXELS_ACROSS = 1024;

const HUGE = 1e37;

const pixel = (red: number, green: number, blue: number) => (255 << 24) | (blue << 16) | (green << 8) | red;

/** Navy to pale mint: ordered by lightness alone, and far from the orange of differences. */
const RAMP = Int32Array.from({ length: 256 }, (_, i) => {
  const share = i / 255;
  return pixel(18 + 214 * share ** 2, 32 + 214 * share, 88 + 152 * share ** 0.8);
});
const PADDING = pixel(150, 154, 164);
const OVERHANG = pixel(196, 168, 220);
const DIFFERS = pixel(240, 110, 20);
const NOT_A_NUMBER = pixel(0, 0, 0);

/** The cells in view along one axis. */
interface Visible {
  from: number;
  count: number;
}

function visible(length: number, centre: number, span: number): Visible {
  const count = Math.min(length, span);
  return { count, from: clamp(Math.round(centre * length - count / 2), 0, length - count) };
}

/** The least value, and the steps of the ramp to one unit. */
function scaleOf(values: Float64Array) {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    // A framework's stand-in for minus infinity would flatten every other value.
    if (value < low && value > -HUGE) low = value;
    if (value > high && value < HUGE) high = value;
  }
  return { low, scale: 255 / (high - low || 1) };
}

function paint(canvas: HTMLCanvasElement, pane: Pane, xs: Visible, ys: Visible, overlay: boolean) {
  const { marks } = pane;
  const values = pane.values ?? new Float64Array();
  const [width, height] = [xs, ys].map(({ count }) => Math.min(count, MOST_PIXELS_ACROSS));
  const image = new ImageData(width, height);
  const pixels = new Int32Array(image.data.buffer);
  const { low, scale } = scaleOf(pane.dtype === "bool" ? Float64Array.of(0, 1) : values);
  const plane = pane.look === "image" ? marks.length / 3 : 0;
  const shown = MARK.overhang | MARK.padding | (overlay ? MARK.differs : 0);
  const across = Int32Array.from(range(width), (x) => xs.from + (x * xs.count) / width);
  const columns = pane.size.at(-1) ?? 1;
  for (let y = 0, at = 0; y < height; y++) {
    const first = (ys.from + Math.floor((y * ys.count) / height)) * columns;
    for (let x = 0; x < width; x++, at++) {
      const i = first + across[x];
      const mark = marks[i] & shown;
      const value = values[i];
      if (mark) pixels[at] = mark & MARK.differs ? DIFFERS : mark & MARK.overhang ? OVERHANG : PADDING;
      else if (plane) pixels[at] = pixel(value, values[i + plane], values[i + 2 * plane]);
      else pixels[at] = Number.isNaN(value) ? NOT_A_NUMBER : RAMP[clamp((value - low) * scale, 0, 255) | 0];
    }
  }
  // Setting a size, even the same one, makes the canvas anew.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
}

function Pixels({ pane, xs, ys }: { pane: Pane; xs: Visible; ys: Visible }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const overlay = showDifferences.value;
  useLayoutEffect(() => {
    if (canvas.current) paint(canvas.current, pane, xs, ys, overlay);
  }, [pane, xs.from, xs.count, ys.from, ys.count, overlay]);
  return <canvas ref={canvas} />;
}

export function heatMap(pane: Pane, canvas: Canvas, longest?: number): Block {
  const [columns, rows] = [pane.size.at(-1) ?? 1, pane.size.at(-2) ?? 1];
  const { span, x: centreX, y: centreY } = viewport.value;
  const [xs, ys] = [visible(columns, centreX, span), visible(rows, centreY, span)];
  const side = rows === 1 ? canvas.width : Math.min(LARGEST_SIDE, Math.floor(canvas.width / 2) - 10);
  const scale = side / Math.max(xs.count, ys.count, Math.min(longest ?? 0, span));
  const [width, height] = [xs, ys].map(({ count }) => Math.max(SMALLEST_SIDE, Math.round(count * scale)));
  const [stepX, stepY] = [width / xs.count, height / ys.count];

  const locate = (event: MouseEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const along = ({ from, count }: Visible, share: number) =>
      from + clamp(Math.floor(share * count), 0, count - 1);
    const row = along(ys, (event.clientY - box.top) / box.height);
    return row * columns + along(xs, (event.clientX - box.left) / box.width);
  };
  const handlers = pointable(pane, locate);
  const onPointerMove = (event: PointerEvent) => {
    if (!event.buttons || span === Infinity) return handlers.onPointerMove(event);
    const { x, y } = viewport.value;
    viewport.value = {
      span,
      x: clamp(x - event.movementX / stepX / columns, 0, 1),
      y: clamp(y - event.movementY / stepY / rows, 0, 1),
    };
  };
  const onDblClick = (event: MouseEvent) => {
    const index = locate(event);
    viewport.value = { span, x: (index % columns) / columns, y: index / columns / rows };
    zoomBy(4, Math.max(columns, rows));
  };

  const corner = (index: number) => [
    ((index % columns) - xs.from) * stepX,
    (Math.floor(index / columns) - ys.from) * stepY,
  ];
  const [spotX, spotY] = [Math.max(stepX, 3), Math.max(stepY, 3)];
  const lit = Object.keys(canvas.lit[pane.key] ?? {})
    .map((index) => corner(Number(index)))
    .filter(([x, y]) => x >= 0 && y >= 0 && x < width && y < height)
    .map(([x, y]) => `M${x} ${y}h${spotX}v${spotY}h${-spotX}z`);
  const legible = pane.look === "heat" && stepX >= 24;
  const numbers = range(legible ? xs.count * ys.count : 0).map((i) => {
    const index = (ys.from + Math.floor(i / xs.count)) * columns + xs.from + (i % xs.count);
    const [x, y] = corner(index);
    return (
      <text class="over" x={x + stepX / 2} y={y + stepY / 2}>
        {pane.marks[index] & (MARK.padding | MARK.overhang) ? "" : formatNumber(pane.values?.[index], 4)}
      </text>
    );
  });

  const node = (
    <g {...navigable(pane)}>
      <foreignObject width={width} height={height}>
        <Pixels pane={pane} xs={xs} ys={ys} />
      </foreignObject>
      {numbers}
      <path class={lit.length > FEW_SPOTS ? "spots many" : "spots"} d={lit.join("")} />
      <rect
        class="glass edged"
        width={width}
        height={height}
        {...{ ...handlers, onPointerMove, onDblClick }}
      />
    </g>
  );
  return { width, height, node };
}
