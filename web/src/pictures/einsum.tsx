import type { Contraction } from "../scene.js";
import { type Block, flow, textWidth } from "./block.js";

const CHIP_HEIGHT = 22;
const HUES = 8;

const hueOf = (label: number) => `hue-${label % HUES}`;

export function roleOf({ operands, output }: Contraction, label: number) {
  if (!output.includes(label)) return "summed";
  return operands.filter((operand) => operand.includes(label)).length > 1 ? "batch" : "free";
}

/** A summed label is round, a batch label filled and a free one outlined, so colour is not needed. */
export function labelChip(contraction: Contraction, label: number): Block {
  const name = contraction.names[label];
  const role = roleOf(contraction, label);
  const width = Math.max(CHIP_HEIGHT, textWidth(name) + 10);
  const node = (
    <g class={`label ${role} ${hueOf(label)}`}>
      <rect width={width} height={CHIP_HEIGHT} rx={role === "summed" ? CHIP_HEIGHT / 2 : 3} />
      <text class="centred" x={width / 2} y={CHIP_HEIGHT / 2}>
        {name}
      </text>
    </g>
  );
  return { width, height: CHIP_HEIGHT, node };
}

const sign = (text: string): Block => ({
  width: textWidth(text) + 6,
  height: CHIP_HEIGHT,
  node: (
    <text x="3" y={CHIP_HEIGHT / 2}>
      {text}
    </text>
  ),
});

/** The equation as the framework understood it, with the implicit output and ellipses spelled out. */
export function equation(contraction: Contraction, room: number): Block {
  const chips = (labels: number[]) =>
    labels.length > 0 ? labels.map((label) => labelChip(contraction, label)) : [sign("()")];
  const last = contraction.operands.length - 1;
  const terms = contraction.operands.map((labels, i) => [...chips(labels), sign(i < last ? "," : "→")]);
  return flow(
    [...terms, chips(contraction.output)].map((term) => flow(term, room, 3, 4)),
    room,
    3,
    6,
  );
}

/** Operands above, the output below, and a wire from every axis to its label. */
export function network(contraction: Contraction, titles: string[], room: number): Block {
  const { operands, output, names, sizes } = contraction;
  const width = Math.max(Math.min(room, 360), names.length * 44, operands.length * 56);
  const spread = (i: number, count: number) => ((i + 0.5) * width) / count;
  const [labelY, outputY] = [66, 132];

  const tensor = (title: string, labels: number[], x: number, y: number) => {
    const boxWidth = Math.max(44, textWidth(title) + 16, labels.length * 9 + 12);
    const [edge, end] = y < labelY ? [y + CHIP_HEIGHT, labelY] : [y, labelY + CHIP_HEIGHT];
    const wires = labels.map((label, axis) => {
      const [from, to] = [x + (axis - (labels.length - 1) / 2) * 9, spread(label, names.length)];
      const half = (edge + end) / 2;
      return (
        <path
          class={`strand ${hueOf(label)}`}
          d={`M${from} ${edge}C${from} ${half} ${to} ${half} ${to} ${end}`}
        />
      );
    });
    return (
      <g class="axis">
        {wires}
        <rect x={x - boxWidth / 2} y={y} width={boxWidth} height={CHIP_HEIGHT} rx="6" />
        <text class="centred name" x={x} y={y + CHIP_HEIGHT / 2}>
          {title}
        </text>
      </g>
    );
  };
  const labels = names.map((_, label) => {
    const chip = labelChip(contraction, label);
    return (
      <g transform={`translate(${spread(label, names.length) - chip.width / 2} ${labelY})`}>
        {chip.node}
        <text class="tick" x={chip.width + 3} y={CHIP_HEIGHT / 2}>
          {sizes[label]}
        </text>
      </g>
    );
  });
  const node = [
    operands.map((operand, i) => tensor(titles[i], operand, spread(i, operands.length), 0)),
    tensor(titles[operands.length], output, width / 2, outputY),
    labels,
  ];
  return { width, height: outputY + CHIP_HEIGHT, node };
}
