// Squeeze and its kin: axes as chips, over the storage that input and output may share.
import { range } from "../box.js";
import type { AxesFigure, Layout, Picture } from "../scene.js";
import { t } from "../text/language.js";
import { type Block, type Canvas, flow, moved, note, stack, textWidth } from "./block.js";
import { cellUnder, drawCells } from "./cells.js";
import { CELL_HEIGHT, cellText, cellWidth, kindsOf, paneBlock } from "./grid.js";
import { pointable } from "./interaction.js";

const CHIP_HEIGHT = 34;
const DROP = 26;
const LABEL_WIDTH = 58;

/** For each axis of the longer shape, its place in the shorter one, or -1. Null if they are unrelated. */
function pairAxes(longer: number[], shorter: number[], named: number[]) {
  let next = 0;
  const places = longer.map((size, axis) => {
    const spare = longer.length - axis > shorter.length - next;
    return size === shorter[next] && !(spare && size === 1 && named.includes(axis)) ? next++ : -1;
  });
  return next === shorter.length && places.every((place, axis) => place >= 0 || longer[axis] === 1)
    ? places
    : null;
}

function chips({ before, after, named }: AxesFigure, canvas: Canvas): Block {
  const grows = after !== null && after.shape.length > before.shape.length;
  const rank = Math.max(before.shape.length, after?.shape.length ?? 0);
  const wrapped = named.map((axis) => (axis < 0 ? axis + rank : axis));
  const places =
    after &&
    (grows ? pairAxes(after.shape, before.shape, wrapped) : pairAxes(before.shape, after.shape, wrapped));
  const longest = Math.max(
    0,
    ...[before, after].flatMap((side) => side?.strides ?? []).map((n) => textWidth(`${n}`)),
  );
  const step = Math.max(longest + 14, Math.min(56, (canvas.width - LABEL_WIDTH) / rank));
  const centre = (axis: number) => LABEL_WIDTH + (axis + 0.5) * step - 3;

  const row = ({ shape, strides }: Layout, isLonger: boolean) => [
    <text class="aside" y="11">
      {t().shape}
    </text>,
    <text class="aside" y="26">
      {t().strides}
    </text>,
    shape.map((size, axis) => {
      const asked = isLonger && wrapped.includes(axis);
      const lone = isLonger && places?.[axis] === -1;
      const fate = lone ? (grows ? "arrives" : "leaves") : asked ? (canvas.refused ? "raises" : "stays") : "";
      return (
        <g class={`axis ${fate}`}>
          <rect x={centre(axis) - step / 2 + 3} width={step - 6} height={CHIP_HEIGHT} rx="6" />
          <text class="centred size" x={centre(axis)} y="12">
            {`${size}`}
          </text>
          <text class="centred tick" x={centre(axis)} y="26">
            {`${strides[axis]}`}
          </text>
          {fate !== "" && (
            <text class="centred fate" x={centre(axis)} y={CHIP_HEIGHT + 10}>
              {t().axisFates[fate]}
            </text>
          )}
        </g>
      );
    }),
  ];
  const links = (places ?? []).map((place, axis) => {
    const [from, to] = (grows ? [place, axis] : [axis, place]).map(centre);
    const [top, bottom] = [CHIP_HEIGHT, CHIP_HEIGHT + DROP];
    return (
      place >= 0 && <path class="link" d={`M${from} ${top}C${from} ${bottom} ${to} ${top} ${to} ${bottom}`} />
    );
  });
  const numbers = range(before.shape.length).map((axis) => (
    <text class="centred tick" x={centre(axis)} y="5">
      {`${axis}`}
    </text>
  ));
  const rows = [links, row(before, !grows), after && moved(0, CHIP_HEIGHT + DROP, row(after, grows))];
  const height = 13 + (after ? 2 * CHIP_HEIGHT + DROP + (grows ? 16 : 0) : CHIP_HEIGHT + 18);
  return { width: LABEL_WIDTH + rank * step, height, node: [numbers, moved(0, 13, rows)] };
}

function storageStrip({ storage, shared, after }: AxesFigure, { inputs: [input] }: Picture, canvas: Canvas) {
  if (storage.length === 0) return null;
  const width = cellWidth(input, canvas.width);
  const size = { width, height: CELL_HEIGHT };
  const across = Math.min(storage.length, Math.max(1, Math.floor(canvas.width / width)));
  const cells = storage.map((index, nth) => ({
    x: (nth % across) * width,
    y: Math.floor(nth / across) * CELL_HEIGHT,
    text: cellText(input, index, width),
    kinds: kindsOf(input, index, canvas),
  }));
  const locate = (event: MouseEvent) => storage[cellUnder(event, cells, size)] ?? -1;
  const strip = {
    width: across * width,
    height: Math.ceil(storage.length / across) * CELL_HEIGHT,
    node: <g {...pointable(input, locate)}>{drawCells(cells, size)}</g>,
  };
  const title = after ? (shared ? t().sharedStorage : t().copiedStorage) : t().storage;
  return stack([note(title), strip], 0);
}

export function axes(figure: AxesFigure, picture: Picture, canvas: Canvas): Block {
  const panes = [...picture.inputs, ...picture.outputs].map((pane) => paneBlock(pane, canvas));
  return stack([chips(figure, canvas), flow(panes, canvas.width), storageStrip(figure, picture, canvas)]);
}
