// The stage as a whole Streamlit page. streamlit-guest.js puts one among a user's own elements.

import { start } from "../main.js";
import { cachedScript } from "./cache.js";
import { pageAddress, pageStorage, plotlyLoader } from "./page.js";

const RETRY_MS = 1000;

/**
 * @typedef {object} Component
 * @property {Uint8Array} data
 * @property {HTMLElement} parentElement
 * @property {(key: string, value: string) => void} setStateValue
 */

const ON_CLOUD = window.parent !== window && location.pathname.endsWith("/~/+/");

// The page lies outside Streamlit's own tree, so that it outlives a lost connection or a remount.
const root = document.body.appendChild(document.createElement("div"));
// Streamlit's dialog for a lost connection is hidden, but would still make the page inert.
root.dataset.reactAriaTopLayer = "true";
root.classList.toggle("on-cloud", ON_CLOUD);
const decoder = new TextDecoder();
/** @type {Component} */
let latest;
/** @type {((reply: Reply | null) => void) | undefined} */
let receive;
/** @type {WebSocket | undefined} */
let direct;
let awaitsDirect = false;
/** @type {(error: unknown) => void} */
let failed;

/**
 * Streamlit calls this again with every reply.
 * @param {Component} component
 * @param {{ stageUrl: string, plotlyUrl: string, directUrl: string | null, runtimeUrl: string | null, fail: typeof failed }} options
 */
export function mount(component, { stageUrl, plotlyUrl, directUrl, runtimeUrl, fail }) {
  [latest, failed] = [component, fail];
  if (!receive) {
    const savesData = Reflect.get(navigator, "connection")?.saveData;
    const startEngine = runtimeUrl && !savesData ? () => engineAt(stageUrl, runtimeUrl) : null;
    receive = start(root, {
      post,
      address: pageAddress(addressChanged),
      storage: pageStorage(),
      loadPlotly: plotlyLoader(() => cachedScript(plotlyUrl)),
      startEngine,
      keyboard: window,
      silence: "offline",
    });
    awaitsDirect = directUrl !== null;
    if (directUrl) dial(directUrl.replace(/^http/, "ws"));
    setTimeout(stopWaiting, RETRY_MS);
  }
  if (!direct && !awaitsDirect) deliver(component.data);
}

/** @param {AllowSharedBufferSource} bytes */
function deliver(bytes) {
  try {
    receive?.(JSON.parse(decoder.decode(bytes)));
  } catch (error) {
    if (!root.hasChildNodes()) failed(error);
    throw error;
  } finally {
    document.body.classList.toggle("wxb-started", root.hasChildNodes());
  }
}

/** @type {(stageUrl: string, runtimeUrl: string) => Worker} */
function engineAt(stageUrl, runtimeUrl) {
  const worker = new Worker(`${stageUrl}hosts/worker.js`, { type: "module" });
  worker.postMessage({ runtime: runtimeUrl, alone: false });
  return worker;
}

/** @param {string} request */
function post(request) {
  if (direct) direct.send(request);
  else latest.setStateValue("request", request);
}

function stopWaiting() {
  if (awaitsDirect && !direct) deliver(latest.data);
  awaitsDirect = false;
}

/**
 * Opens the WebSocket of playground/hosts/direct.py. While it is down, the component carries the
 * requests. The channel sees each switch between the two as a new server.
 * @param {string} url
 * @param {number} failures
 */
function dial(url, failures = 0) {
  const socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" });
  socket.onmessage = ({ data }) => {
    [direct, failures] = [socket, 0];
    if (data.byteLength) deliver(data);
    else receive?.(null);
  };
  socket.onclose = () => {
    direct = undefined;
    stopWaiting();
    setTimeout(() => dial(url, failures + 1), RETRY_MS * Math.min(30, failures + 1));
  };
}

/**
 * Community Cloud shows the app in a frame of its own origin, and keeps the real address.
 * @param {string} queryParams
 */
function addressChanged(queryParams) {
  if (!ON_CLOUD) return;
  window.parent.postMessage(
    { stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams },
    location.origin,
  );
}
