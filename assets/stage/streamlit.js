// The only file in the browser that knows that the transport is Streamlit's.

import { start } from "./main.js";

/**
 * @typedef {object} Component
 * @property {Uint8Array} data
 * @property {HTMLElement} parentElement
 * @property {(key: string, value: string) => void} setStateValue
 */

await Promise.all(
  ["page", "controls", "stage", "views", "lesson"].map((name) => {
    const href = new URL(`css/${name}.css`, import.meta.url).href;
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    document.head.append(link);
    return new Promise((loaded) => (link.onload = link.onerror = loaded));
  }),
);

// The page lies outside Streamlit's own tree, so that it outlives a lost connection or a remount.
const root = document.body.appendChild(document.createElement("div"));
// Streamlit's dialog for a lost connection is hidden, but would still make the page inert.
root.dataset.reactAriaTopLayer = "true";
const decoder = new TextDecoder();
/** @type {Component} */
let latest;
/** @type {((reply: Reply) => void) | undefined} */
let receive;

/**
 * Streamlit calls this again with every reply.
 * @param {Component} component
 * @param {string} plotlyUrl
 */
export function mount(component, plotlyUrl) {
  latest = component;
  receive ??= start(root, { post, plotlyUrl, addressChanged });
  receive(JSON.parse(decoder.decode(component.data)));
}

/** @param {string} request */
function post(request) {
  latest.setStateValue("request", request);
}

/**
 * Community Cloud shows the app in a frame of its own origin, and keeps the real address.
 * @param {string} queryParams
 */
function addressChanged(queryParams) {
  if (window.parent === window || !location.pathname.endsWith("/~/+/")) return;
  window.parent.postMessage(
    { stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams },
    location.origin,
  );
}
