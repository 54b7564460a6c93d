import { extras } from "../lazy.js";
import type { Picture } from "../scene.js";
import { type Block, type Canvas, NOTHING } from "./block.js";
import { pooling } from "./pooling.js";

export function draw(picture: Picture, canvas: Canvas): Block {
  const { figure } = picture;
  if (figure.kind === "pooling") return pooling(figure, picture, canvas);
  return extras.value?.drawOther(figure, picture, canvas) ?? NOTHING;
}
