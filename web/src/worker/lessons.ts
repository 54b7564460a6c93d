import type { Tensor, TypedArray } from "opscope";
import type { Node } from "opscope/inspect";
import { elementCount } from "../box.js";
import { type CollateLesson, type EinsumLesson, MARK } from "../scene.js";
import type { Subject } from "./picture.js";
import { Frame, MOST_VALUES } from "./frame.js";
import type { Sheet } from "./sheet.js";
import { type Tools, unlessRefused } from "./tools.js";

const MOST_SAMPLES = 6;
const LONGEST_IMAGE_SIDE = 448;

/** Only the first plane is drawn, and the whole's values begin with it. */
const paneOf = (label: string, { shape, dtype }: Pick<Node, "shape" | "dtype">, values: TypedArray | null) =>
  new Frame({ shape, dtype, id: -1 }, { key: label, label }, {}).fill(() => values).pane;

export function einsumLesson(
  { nodes, explanation }: Sheet,
  { inputs, result }: Subject,
): EinsumLesson | null {
  const node = nodes.findLast((candidate) => candidate.op === "contract");
  if (!node) return null;
  const labels = node.inputs.map((_, i) =>
    inputs.length === node.inputs.length ? inputs[i].label : `t${i}`,
  );
  const gradients = (unlessRefused(() => explanation.gradients(node.id)) ?? []).map(
    ({ equation, shape, values }, i) => ({
      equation,
      pane: paneOf(`${labels[i]}.grad`, { shape, dtype: node.dtype }, values),
    }),
  );
  return {
    ...node,
    kind: "einsum",
    labels: [...labels, result],
    plans: explanation.plans(node.id),
    gradients,
  };
}

/** A photograph has more pixels than a picture needs, so only every nth row and column is drawn. */
function thinned({ ops }: Tools, tensors: Tensor[]) {
  const areImages = tensors.every(
    ({ shape, dtype }) => dtype === "uint8" && shape.length === 3 && shape[0] === 3,
  );
  const step = areImages
    ? Math.ceil(Math.max(...tensors.flatMap(({ shape }) => shape)) / LONGEST_IMAGE_SIDE)
    : 1;
  const every = ops.py.slice(null, null, step);
  const index = ops.py.tuple([ops.py.ellipsis, every, every]);
  return step > 1 ? tensors.map((tensor) => ops.torch.Tensor.__getitem__(tensor, index) as Tensor) : tensors;
}

function remedies(tools: Tools, tensors: Tensor[], labels: string[]): CollateLesson {
  const { ops, inspector } = tools;
  const batchShape = ops.collate(tensors.map(({ shape, dtype }) => inspector.shapeOnly(shape, dtype))).batch
    .shape;
  const used = tensors.reduce((sum, tensor) => sum + elementCount(tensor.shape), 0);

  const drawn = thinned(tools, tensors);
  const pane = (label: string, tensor: Tensor, shape: number[]) => {
    const held = inspector.hasValues(tensor) && elementCount(tensor.shape) <= MOST_VALUES;
    return {
      ...paneOf(label, tensor, held ? tensor.data() : null),
      shape,
    };
  };
  const { batch, mask } = ops.collate(drawn);
  const row = (whole: Tensor, i: number) => ops.torch.Tensor.__getitem__(whole, i) as Tensor;
  const lesson: CollateLesson = {
    kind: "collate",
    samples: [],
    padded: [],
    masks: [],
    batchShape,
    wasted: 1 - used / elementCount(batchShape),
  };
  drawn.slice(0, MOST_SAMPLES).forEach((tensor, i) => {
    const padded = pane(`batch[${i}]`, row(batch, i), batchShape.slice(1));
    const masked = pane(`mask[${i}]`, row(mask, i), batchShape.slice(1));
    // An image's mask is drawn as one plane, which is also the image's first.
    masked.values?.forEach(
      (isData, cell) => (padded.marks[cell] = masked.marks[cell] = isData ? 0 : MARK.padding),
    );
    lesson.samples.push(pane(labels[i], tensor, tensors[i].shape));
    lesson.padded.push(padded);
    lesson.masks.push(masked);
  });
  return lesson;
}

/** The remedies for samples that do not stack. */
export function collateLesson(tools: Tools, tensors: Tensor[], labels: string[]): CollateLesson | null {
  if (new Set(tensors.map(({ shape }) => `${shape}`)).size < 2) return null;
  return unlessRefused(() => tools.ops.scope(() => remedies(tools, tensors, labels)));
}
