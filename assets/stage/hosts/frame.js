// A frame for a guest stage, so that it shares no style, key or dialog with the page around it.
// This file runs in that page; guest.js runs inside the frame.

const DOCUMENT = `<!doctype html><meta charset="utf-8"><body style="margin: 0">
<script>window.load = (url) => import(url)</script>`;

/**
 * @typedef {object} Framing
 * @property {number} height
 * @property {string} search
 * @property {(name: "stage" | "plotly") => Promise<string>} script - an address to run it from
 * @property {(request: string) => void} post - "" asks the engine to introduce itself
 * @property {() => void} [loading] - called for each new stage, as a frame that is moved reloads
 * @property {() => void} [shown] - when there is a picture
 */

/**
 * Inside a frame, the preferred colour scheme is that of the frame's own element.
 * @param {HTMLIFrameElement} frame
 */
function followTheme(frame) {
  const [red, green, blue] = getComputedStyle(frame).color.match(/[\d.]+/g) ?? [];
  frame.style.colorScheme = Number(red) + Number(green) + Number(blue) > 384 ? "dark" : "light";
}

/**
 * @param {HTMLElement | ShadowRoot} parent
 * @param {Framing} framing
 */
export function framed(parent, { height, search, script, post, loading, shown }) {
  const frame = document.createElement("iframe");
  Object.assign(frame, { title: "wx + b", srcdoc: DOCUMENT });
  frame.style.cssText = "display: block; width: 100%; height: 0; border: 0";
  /** @type {ReturnType<typeof import("./guest.js").mount> | undefined} */
  let stage;
  frame.onload = async () => {
    stage = undefined;
    loading?.();
    const inner = /** @type {any} */ (frame.contentWindow);
    const guest = await inner.load(await script("stage"));
    frame.style.height = `${height}px`;
    followTheme(frame);
    const root = inner.document.body.appendChild(inner.document.createElement("div"));
    root.style.height = "100vh";
    stage = guest.default.mount(root, { post, search, plotlyScript: () => script("plotly") });
    shown?.();
    post("");
  };
  const theme = new MutationObserver(() => setTimeout(() => followTheme(frame), 300));
  theme.observe(document.body, { attributes: true });
  parent.append(frame);
  return {
    receive: (/** @type {string} */ reply) => stage?.receive(reply),
    refresh: () => stage?.refresh(),
    followTheme: () => followTheme(frame),
    remove: () => (theme.disconnect(), frame.remove()),
  };
}
