// A pen that draws into an SVG, through the same calls as a canvas.

const NAMESPACE = "http://www.w3.org/2000/svg";
const round = (/** @type {number} */ value) => Math.round(value * 100) / 100;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svg(tag, attributes) {
  const element = document.createElementNS(NAMESPACE, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @implements {Pen} */
export class SvgPen {
  fillStyle = "";
  strokeStyle = "";
  lineWidth = 1;
  globalAlpha = 1;
  font = "";
  /** @type {CanvasTextAlign} */
  textAlign = "left";
  #path = "";
  #dash = "";
  #parent;

  /** @param {Element} parent */
  constructor(parent) {
    this.#parent = parent;
  }

  beginPath() {
    this.#path = "";
  }

  /** @type {Pen["moveTo"]} */
  moveTo(x, y) {
    this.#path += `M${round(x)} ${round(y)}`;
  }

  /** @type {Pen["lineTo"]} */
  lineTo(x, y) {
    this.#path += `L${round(x)} ${round(y)}`;
  }

  /**
   * Whole circles are all that the stage draws.
   * @type {Pen["arc"]}
   */
  arc(x, y, radius) {
    const r = round(radius);
    this.moveTo(x - r, y);
    this.#path += `a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  }

  /** @type {Pen["rect"]} */
  rect(x, y, width, height) {
    this.moveTo(x, y);
    this.#path += `h${round(width)}v${round(height)}h${round(-width)}Z`;
  }

  /** @type {Pen["fillRect"]} */
  fillRect(x, y, width, height) {
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
  }

  closePath() {
    this.#path += "Z";
  }

  /** @param {Iterable<number>} dash */
  setLineDash(dash) {
    this.#dash = [...dash].map(round).join(" ");
  }

  /** @param {CanvasFillRule} rule */
  fill(rule = "nonzero") {
    this.#parent.append(
      svg("path", {
        d: this.#path,
        fill: this.fillStyle,
        "fill-rule": rule,
        opacity: round(this.globalAlpha),
      }),
    );
  }

  stroke() {
    const line = {
      stroke: this.strokeStyle,
      "stroke-width": round(this.lineWidth),
      "stroke-dasharray": this.#dash || "none",
    };
    this.#parent.append(
      svg("path", { d: this.#path, fill: "none", opacity: this.globalAlpha, ...line }),
    );
  }

  /** @type {Pen["drawImage"]} */
  drawImage(image, x, y, width, height) {
    const href = image.toDataURL();
    this.#parent.append(svg("image", { href, x, y, width, height, preserveAspectRatio: "none" }));
  }

  /** @type {Pen["fillText"]} */
  fillText(text, x, y) {
    const anchor =
      this.textAlign === "center" ? "middle" : this.textAlign === "right" ? "end" : "start";
    const element = svg("text", {
      x: round(x),
      y: round(y),
      fill: this.fillStyle,
      "text-anchor": anchor,
      style: `font: ${this.font}`,
    });
    element.textContent = text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " "); // XML forbids these
    this.#parent.append(element);
  }
}
