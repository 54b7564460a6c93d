// Numbers in boxes. Elements are what a repaint pays for, so a cell is one text, and boxes that look alike are one path.
import type { JSX } from "preact";
import { comparison } from "../state/analysis.js";

const FONT_SIZE = 12;
const MOST_REMEMBERED = 128;

export interface Cell {
  x: number;
  y: number;
  text: string;
  /** Its marks and roles, as class names. */
  kinds: string;
}

export interface Size {
  width: number;
  height: number;
}

/** The largest size at which `text` fits a cell. */
export const fontSize = (text: string, width: number, most = FONT_SIZE) =>
  Math.min(most, Math.floor((width - 4) / text.length / 0.6));

export const rounded = (x: number, y: number, width: number, height: number) =>
  `M${x + 3} ${y}h${width - 6}q3 0 3 3v${height - 6}q0 3-3 3h${6 - width}q-3 0-3-3v${6 - height}q0-3 3-3z`;

/** Gathers outlines into a path for each class, in the order in which the classes first come. */
export class Outlines {
  private readonly byKind: Record<string, string> = {};

  add(kind: string, outline: string) {
    this.byKind[kind] = (this.byKind[kind] ?? "") + outline;
  }

  paths() {
    return Object.entries(this.byKind).map(([kind, d]) => <path key={kind} class={kind} d={d} />);
  }
}

function group(cells: Cell[], { width, height }: Size) {
  const [boxes, signs] = [new Outlines(), new Outlines()];
  const texts = cells.map(({ x, y, text, kinds }, nth) => {
    // A winner differs only by its dot, so its box and text stay as they are when another cell wins.
    const look = kinds.replace(/(?<!-)winner/, "").trim();
    boxes.add(`box ${look}`, rounded(x + 1, y + 1, width - 2, height - 2));
    if (kinds.includes("winner")) signs.add("dots", `M${x + width - 5} ${y + 5}h0`);
    if (kinds.includes("differs")) signs.add("corners", `M${x + 1} ${y + 1}h7l-7 7z`);
    const size = fontSize(text, width);
    return (
      <text
        key={nth}
        class={`cell ${look}`}
        x={x + width / 2}
        y={y + height / 2}
        font-size={size < FONT_SIZE ? size : undefined}
      >
        {text || null}
      </text>
    );
  });
  return <>{[...boxes.paths(), ...texts, ...signs.paths()]}</>;
}

/** The groups of this answer and of the one before, by all that they show. */
let [recent, earlier] = [new Map<string, JSX.Element>(), new Map<string, JSX.Element>()];
const age = () => void ([recent, earlier] = [new Map(), recent]);
comparison.subscribe(age);

/** Columns that agree share one group, and Preact passes over a fragment that it was given last time. */
export function drawCells(cells: Cell[], size: Size) {
  let key = `${size.width} ${size.height}`;
  for (const { x, y, text, kinds } of cells) key += `|${x} ${y} ${text} ${kinds}`;
  const drawn = recent.get(key) ?? earlier.get(key) ?? group(cells, size);
  if (recent.size > MOST_REMEMBERED) age();
  recent.set(key, drawn);
  return drawn;
}

/** Which of the cells that the event's group draws is under the pointer, or -1. */
export function cellUnder(event: MouseEvent, cells: Cell[], { width, height }: Size) {
  const toGroup = (event.currentTarget as SVGGraphicsElement).getScreenCTM()?.inverse();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toGroup);
  return cells.findIndex(
    ({ x, y }) => point.x >= x && point.x < x + width && point.y >= y && point.y < y + height,
  );
}
