// Above the columns: stepping through cells, choosing slices, zooming, and the legend.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { coordinatesOf, indexAt } from "../box.js";
import { FATE_SIGNS, formatCount } from "../format.js";
import { Svg } from "../pictures/block.js";
import { drawCells } from "../pictures/cells.js";
import { marksOf } from "../pictures/grid.js";
import type { Focus, Pane, Picture, Slice } from "../scene.js";
import { comparison } from "../state/analysis.js";
import { focus, pointAt } from "../state/focus.js";
import { steady } from "../state/steady.js";
import { slices } from "../state/store.js";
import { CLOSEST_SPAN, resetViewport, showDifferences, viewport, zoomBy } from "../state/viewport.js";
import { t } from "../text/language.js";
import { AddColumn } from "./add-column.js";
import { IconButton } from "./icon.js";

const PLAY_STEP_MS = 700;
const SWATCH = { width: 18, height: 16 };

const shownPictures = () => comparison.value?.columns.flatMap(({ picture }) => picture ?? []) ?? [];
const panesOf = (pictures: Picture[]) => pictures.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]);

/** The cells to step through: a scatter's writes, else the longest output. */
function tour(pictures: Picture[]): { pane: Pane; cells: number[] | null } | null {
  for (const { figure, outputs } of pictures) {
    const cells =
      figure.kind === "scatter" && figure.total === figure.wires.length
        ? figure.wires.flatMap(({ far }) => far?.index ?? [])
        : [];
    if (cells.length > 0 && outputs[0]) return { pane: outputs[0], cells: [...new Set(cells)] };
  }
  const [pane] = pictures
    .flatMap(({ outputs }) => outputs.slice(0, 1))
    .sort((a, b) => b.marks.length - a.marks.length);
  return pane?.marks.length > 0 ? { pane, cells: null } : null;
}

function Player({ pane, cells }: { pane: Pane; cells: number[] | null }) {
  const playing = useSignal(false);
  const count = cells?.length ?? pane.marks.length;
  const placeOf = (at: Focus | null) => {
    const index = at?.key === pane.key ? indexAt(pane, at.at) : -1;
    return cells ? cells.indexOf(index) : index;
  };
  const go = (place: number) => {
    const wrapped = (place + count) % count;
    pointAt({ key: pane.key, at: coordinatesOf(pane, cells?.[wrapped] ?? wrapped) });
  };
  const advance = () => go(placeOf(focus.value) + 1);
  useEffect(() => {
    const timer = playing.value ? setInterval(advance, PLAY_STEP_MS) : undefined;
    return () => clearInterval(timer);
  }, [playing.value && pane]);

  const place = placeOf(focus.value);
  const mode = playing.value ? "pause" : "play";
  return (
    <div class="line tight player">
      <IconButton name={mode} label={t()[mode]} onClick={() => (playing.value = !playing.value)} />
      <IconButton name="previous" label={t().previous} onClick={() => go(Math.max(place, 0) - 1)} />
      <IconButton name="next" label={t().next} onClick={advance} />
      <input
        type="range"
        aria-label={t().scrub}
        max={count - 1}
        value={Math.max(place, 0)}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <span class="muted count">
        {place < 0 ? "–" : formatCount(place + 1)} / {formatCount(count)}
      </span>
    </div>
  );
}

const SlicePicker = ({ id, label, axis, size, at }: Slice) => (
  <label class="line tight slice">
    <span>{t().sliceOf(label, axis)}</span>
    <input
      type="range"
      max={size - 1}
      value={slices.value[id] ?? at}
      onInput={(event) => (slices.value = { ...slices.value, [id]: event.currentTarget.valueAsNumber })}
    />
    <span class="mono">{at}</span>
  </label>
);

function Zoom({ longest }: { longest: number }) {
  const corner = (at: number) => () => (viewport.value = { span: CLOSEST_SPAN, x: at, y: at });
  return (
    <div class="line tight">
      <IconButton name="remove" label={t().zoomOut} onClick={() => zoomBy(0.5, longest)} />
      <IconButton name="add" label={t().zoomIn} onClick={() => zoomBy(2, longest)} />
      <span class="segments">
        <button onClick={resetViewport}>{t().whole}</button>
        <button onClick={corner(0)}>{t().firstBorder}</button>
        <button onClick={corner(1)}>{t().lastBorder}</button>
      </span>
      <label class="line tight">
        <input
          type="checkbox"
          checked={showDifferences.value}
          onChange={() => (showDifferences.value = !showDifferences.value)}
        />
        {t().showDifferences}
      </label>
    </div>
  );
}

const signsInUse = steady(() => {
  const pictures = shownPictures();
  const drawn = panesOf(pictures).filter(({ look }) => look === "cells");
  const marks = marksOf(drawn.reduce((all, pane) => pane.marks.reduce((a, b) => a | b, all), 0));
  const fates = new Set(
    pictures.flatMap(({ figure }) => ("wires" in figure ? figure.wires.map(({ fate }) => fate) : [])),
  );
  return { marks, fates: [...fates] };
});

function Legend() {
  const { marks, fates } = signsInUse.value;
  const swatch = (kinds: string) => ({
    ...SWATCH,
    node: drawCells([{ x: 0, y: 0, text: "", kinds }], SWATCH),
  });
  return (
    <ul class="legend" aria-label={t().legend}>
      {marks.map((mark) => (
        <li key={mark}>
          <span aria-hidden="true">
            <Svg block={swatch(mark)} label="" />
          </span>
          {t().marks[mark]}
        </li>
      ))}
      {fates.map(
        (fate) =>
          fate !== "direct" && (
            <li>
              <b>{FATE_SIGNS[fate]}</b> {t().fates[fate]}
            </li>
          ),
      )}
    </ul>
  );
}

export function Toolbar() {
  const pictures = shownPictures();
  const large = panesOf(pictures).filter(({ look }) => look === "heat" || look === "image");
  const steps = tour(pictures);
  return (
    <div class="toolbar">
      {steps && <Player {...steps} />}
      {comparison.value?.slices.map((slice) => (
        <SlicePicker key={slice.id} {...slice} />
      ))}
      {large.length > 0 && <Zoom longest={Math.max(...large.flatMap(({ size }) => size))} />}
      <Legend />
      <AddColumn />
    </div>
  );
}
