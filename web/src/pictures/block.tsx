// A picture is one SVG, so that it can be exported. These lay out its parts.
import type { ComponentChildren } from "preact";
import type { Lighting, Picture } from "../scene.js";

export interface Block {
  width: number;
  height: number;
  node: ComponentChildren;
}

export interface Canvas {
  /** The room there is, in pixels. */
  width: number;
  lit: Lighting["cells"];
  /** Every column's picture, so that their cells can line up. */
  peers: Picture[];
  /** True where the framework refuses the call. */
  refused: boolean;
}

export const CHARACTER_WIDTH = 7.25;
export const LINE = 18;
const GAP = 14;

export const NOTHING: Block = { width: 0, height: 0, node: null };

export const textWidth = (text: string) => text.replace(/[\u2e80-\uffef]/g, "mm").length * CHARACTER_WIDTH;

export const moved = (x: number, y: number, node: ComponentChildren) => (
  <g transform={`translate(${x} ${y})`}>{node}</g>
);

export const indent = (x: number, block: Block): Block => ({
  ...block,
  width: block.width + x,
  node: moved(x, 0, block.node),
});

/** Sets blocks side by side, and starts a new line where `room` runs out. */
export function flow(blocks: (Block | null)[], room: number, gap = GAP + 4, lineGap = GAP): Block {
  let [x, y, width, height] = [0, 0, 0, 0];
  const node = blocks.map((block) => {
    if (!block) return null;
    if (x > 0 && x + block.width > room) [x, y] = [0, height + lineGap];
    const placed = x + y === 0 ? block.node : moved(x, y, block.node);
    width = Math.max(width, x + block.width);
    height = Math.max(height, y + block.height);
    x += block.width + gap;
    return placed;
  });
  return { width, height, node: node.length === 1 ? node[0] : node };
}

export const stack = (blocks: (Block | null)[], gap = GAP) => flow(blocks, 0, 1, gap);

export const note = (text: string, kind = "aside"): Block => ({
  width: textWidth(text),
  height: LINE,
  node: (
    <text class={kind} y={LINE / 2}>
      {text}
    </text>
  ),
});

export function caption(name: string, detail: string, kind: string): Block {
  return {
    width: textWidth(`${name} ${detail}`),
    height: LINE,
    node: (
      <text class={kind} y={LINE / 2 - 2}>
        {name !== "" && <tspan class="name">{`${name} `}</tspan>}
        {detail}
      </text>
    ),
  };
}

/** Room for outlines and focus rings. */
export const MARGIN = 3;

export const outerSize = ({ width, height }: Block) =>
  [width, height].map((size) => Math.ceil(size) + 2 * MARGIN);

/** `size` is how much of the block's plane is shown, before `scale`. */
export function Svg({
  block,
  label,
  size: [width, height] = outerSize(block),
  scale = 1,
}: {
  block: Block;
  label: string;
  size?: number[];
  scale?: number;
}) {
  return (
    <svg
      class="picture"
      width={width * scale}
      height={height * scale}
      viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
      role="group"
      aria-label={label}
    >
      {block.node}
    </svg>
  );
}

export const Patterns = () => (
  <svg class="patterns" aria-hidden="true">
    <defs>
      <pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect class="hatch" width="1.5" height="5" />
      </pattern>
    </defs>
  </svg>
);
