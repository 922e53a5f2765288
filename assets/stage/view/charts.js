// Draws the Plotly figures that Python made.

import { h } from "../dom.js";

/** @typedef {import("../stage.js").Stage} Stage */

const STRIP_HEIGHT = 100; // a lower chart is one bar, which gains nothing by growing

/**
 * @param {string} json
 * @param {Colours} colours
 */
function inColours(json, colours) {
  return JSON.parse(json, (key, value) => {
    const name =
      typeof value === "string" && !/text|name/.test(key) && /^var\(--([\w-]+)\)$/.exec(value)?.[1];
    return name ? colours[name] : value;
  });
}

/**
 * Figures are laid out for a laptop. On a projector their type grows, as far as the box allows.
 * @param {any[]} data
 * @param {any} layout
 * @param {number} zoom
 */
function enlarge(data, layout, zoom) {
  for (const { marker } of data) if (typeof marker?.size === "number") marker.size *= zoom;
  for (const font of [layout.font, layout.title.font, layout.legend.font ?? {}])
    font.size &&= font.size * zoom;
  for (const side of "lrtb") layout.margin[side] *= zoom;
}

/**
 * Plotly neither wraps nor shrinks a title.
 * @type {(layout: any, title: string, width: number) => void}
 */
function fitTitle({ title: { font }, font: { family } }, title, width) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  ruler.font = `600 ${font.size}px ${family}`;
  font.size *= Math.min(1, (width - 6) / ruler.measureText(title).width);
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} box
 * @param {string} json
 */
async function draw(stage, box, json) {
  const { data, layout } = inColours(json, stage.local.colours);
  const target = /** @type {any} */ (box.firstElementChild);
  box.ariaLabel = new DOMParser().parseFromString(layout.title.text, "text/html").body.textContent;
  box.style.setProperty("--least", `${layout.meta?.least ?? 210}px`);
  box.style.setProperty("--height", `${layout.height}px`);
  box.classList.toggle("strip", layout.height < STRIP_HEIGHT);
  if (layout.scene && !target.data && !document.createElement("canvas").getContext("webgl")) {
    target.textContent = stage.word("no_webgl");
    return;
  }
  try {
    const Plotly = await stage.host.loadPlotly();
    if (!box.isConnected || !box.clientWidth) return;
    const first = !target.data;
    const size = { width: box.clientWidth, height: box.clientHeight };
    const roomFor = Math.min(size.width / 250, (1.2 * size.height) / layout.height);
    const zoom = Math.max(1, Math.min(stage.local.zoom, roomFor));
    enlarge(data, layout, zoom);
    fitTitle(layout, box.ariaLabel ?? "", size.width);
    box.style.setProperty("--zoom", String(zoom));
    await Plotly.react(
      target,
      data,
      { ...layout, ...size },
      { displayModeBar: false, scrollZoom: false },
    );
    if (first)
      target.on(
        "plotly_click",
        (/** @type {any} */ { points: [hit] }) =>
          hit.customdata && stage.send(JSON.parse(hit.customdata)),
      );
  } catch (error) {
    if (!box.isConnected) return;
    console.error(error);
    target.textContent = stage.word("chart_failed");
  }
}

/**
 * @param {Stage} stage
 * @returns {import("./columns.js").Box}
 */
export function chart(stage) {
  const target = h("div");
  const element = h("div", { class: "chart", role: "img" }, target);
  return {
    element,
    show: (json) => draw(stage, element, json),
    discard: async () => "data" in target && (await stage.host.loadPlotly()).purge(target),
  };
}

/**
 * The open view's charts and diagrams, as the addresses of pictures.
 * @param {Stage} stage
 * @returns {Promise<{ href: string, width: number, height: number }[]>}
 */
export function chartImages({ root, host }) {
  const shown = [...root.querySelectorAll(".js-plotly-plot, .diagram canvas")];
  return Promise.all(
    shown.map(async (each) => {
      const size = { width: each.clientWidth, height: each.clientHeight };
      const href =
        each instanceof HTMLCanvasElement
          ? each.toDataURL()
          : await (await host.loadPlotly()).toImage(each, { format: "svg", ...size });
      return { href, ...size };
    }),
  );
}
