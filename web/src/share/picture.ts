// The columns' pictures as one self-contained image.
import { textWidth } from "../pictures/block.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 20;
const HEADING = 50;
const PNG_SCALE = 2;

const STYLES = [
  ...[
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-dasharray",
    "stroke-linecap",
  ],
  ...["font-family", "font-size", "font-weight", "text-anchor", "dominant-baseline", "text-decoration"],
  ...["opacity", "paint-order"],
];

function element(name: string, attributes: Record<string, string | number>) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, `${value}`);
  return made;
}

/** Copies a drawing with its styles written in, and its canvases as images. */
function detach(original: Element): Element {
  const canvas = original.localName === "foreignObject" && original.querySelector("canvas");
  if (canvas) {
    const [width, height] = ["width", "height"].map((name) => original.getAttribute(name) ?? 0);
    const style = "image-rendering:pixelated";
    return element("image", { width, height, style, href: canvas.toDataURL(), preserveAspectRatio: "none" });
  }
  const copy = original.cloneNode() as Element;
  const computed = getComputedStyle(original);
  const local = (value: string) => value.replace(/url\(".*#/, 'url("#');
  copy.setAttribute(
    "style",
    STYLES.map((name) => `${name}:${local(computed.getPropertyValue(name))}`).join(";"),
  );
  copy.append(
    ...[...original.childNodes].map((child) =>
      child instanceof Element ? detach(child) : child.cloneNode(),
    ),
  );
  return copy;
}

function compose() {
  const { backgroundColor, color, fontFamily } = getComputedStyle(
    document.querySelector(".column") ?? document.body,
  );
  const parts = [...document.querySelectorAll(".patterns defs")].map(detach);
  let [x, height] = [MARGIN, 0];
  for (const picture of document.querySelectorAll<SVGSVGElement>("[data-framework] .picture")) {
    const drawn = picture.parentElement?.dataset;
    const box = { width: Number(drawn?.width), height: Number(drawn?.height) };
    const heading = element("text", {
      x,
      y: MARGIN + 12,
      fill: color,
      "font-family": fontFamily,
      "font-size": 14,
    });
    const badge = picture.closest(".column")?.querySelector(".badge")?.textContent.trim();
    heading.textContent = `${picture.getAttribute("aria-label")} · ${badge}`;
    const copy = element("g", { transform: `translate(${x} ${MARGIN + HEADING})` });
    copy.append(...[...picture.children].map(detach));
    const code = picture.closest<HTMLElement>("[data-call]")?.dataset.call ?? "";
    const font = { "font-family": getComputedStyle(picture).fontFamily, "font-size": 12 };
    const call = Object.assign(element("text", { x, y: MARGIN + 33, fill: color, ...font }), {
      textContent: code,
    });
    parts.push(heading, call, copy);
    x += Math.max(box.width, textWidth(code), 1.2 * textWidth(heading.textContent)) + 2 * MARGIN;
    height = Math.max(height, box.height + HEADING + 2 * MARGIN);
  }
  const width = x - MARGIN;
  const root = element("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  root.append(element("rect", { width, height, fill: backgroundColor }), ...parts);
  return { text: new XMLSerializer().serializeToString(root), width, height };
}

export const toSvg = () => new Blob([compose().text], { type: "image/svg+xml" });

export async function toPng() {
  const { text, width, height } = compose();
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
