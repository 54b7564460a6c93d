// Every picture but pooling's, which the page opens with.
import type { Figure, Pane, Picture, PoolingFigure } from "../scene.js";
import { axes } from "./axes.js";
import { type Block, type Canvas, flow, stack } from "./block.js";
import { samples, shapeTable } from "./collate.js";
import { equation } from "./einsum.js";
import { paneBlock } from "./grid.js";
import { wires } from "./wires.js";

export function drawOther(figure: Exclude<Figure, PoolingFigure>, picture: Picture, canvas: Canvas): Block {
  const { inputs, outputs } = picture;
  const row = (panes: Pane[]) =>
    panes.length > 0
      ? flow(
          panes.map((pane) => paneBlock(pane, canvas)),
          canvas.width,
        )
      : null;
  switch (figure.kind) {
    case "scatter":
    case "gather":
      return wires(figure, picture, canvas);
    case "axes":
      return axes(figure, picture, canvas);
    case "einsum":
      return stack([equation(figure, canvas.width), row(inputs), row(outputs)]);
    case "collate":
      return stack([shapeTable(inputs), samples(inputs, canvas), row(outputs)]);
    case "plain":
      return stack([row(inputs), row(outputs)]);
  }
}
