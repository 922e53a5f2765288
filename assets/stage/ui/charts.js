// Draws the Plotly figures that Python made. Plotly is large, so it loads with the first chart.

import { h } from "../dom.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {Promise<any> | undefined} */
let library;

/** @param {string} src */
function plotly(src) {
  library ??= new Promise((resolve, reject) => {
    const onerror = () => ((library = undefined), reject(new Error(src)));
    document.head.append(
      h("script", { src, onload: () => resolve(/** @type {any} */ (window).Plotly), onerror }),
    );
  });
  return library;
}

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

/** @param {Stage} stage */
const typeZoom = (stage) => (stage.local.presenting ? 1.25 : 1);

/**
 * Figures are laid out for a laptop. They grow with a taller screen, and their type before a class.
 * @param {any} layout
 * @param {Stage} stage
 */
function enlarge(layout, stage) {
  layout.height *= stage.root.clientWidth > 860 ? Math.max(1, Math.min(1.6, innerHeight / 768)) : 1;
  for (const font of [layout.font, layout.title.font]) font.size *= typeZoom(stage);
  for (const side of "lrtb") layout.margin[side] *= typeZoom(stage);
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
  box.style.flex = `1 1 ${layout.meta?.least ?? 210}px`;
  enlarge(layout, stage);
  box.style.setProperty("--zoom", String(typeZoom(stage)));
  box.style.height = `${layout.height}px`;
  if (layout.scene && !target.data && !document.createElement("canvas").getContext("webgl")) {
    target.textContent = stage.word("no_webgl");
    return;
  }
  try {
    const Plotly = await plotly(stage.host.plotlyUrl);
    if (!box.isConnected || !box.clientWidth) return;
    const first = !target.data;
    await Plotly.react(
      target,
      data,
      { ...layout, width: box.clientWidth },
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
    discard: () => library?.then((Plotly) => Plotly.purge(target)),
  };
}

/**
 * The open view's charts and diagrams, as the addresses of pictures.
 * @param {Stage} stage
 * @returns {Promise<{ href: string, width: number, height: number }[]>}
 */
export function chartImages({ root }) {
  const shown = [...root.querySelectorAll(".js-plotly-plot, .diagram canvas")];
  return Promise.all(
    shown.map(async (each) => {
      const size = { width: each.clientWidth, height: each.clientHeight };
      const href =
        each instanceof HTMLCanvasElement
          ? each.toDataURL()
          : await (await library).toImage(each, { format: "svg", ...size });
      return { href, ...size };
    }),
  );
}
