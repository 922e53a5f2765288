// The static site, where the browser's own Python is the only engine. playground/site/ writes it.

import { DRAWN_AT_ONCE, ONLY_LOOKS } from "../constants.js";
import { h, write } from "../dom.js";
import { start } from "../main.js";
import { languageFor } from "../ui/surroundings.js";
import { cachedScript } from "./cache.js";
import { pageAddress, pageStorage, plotlyLoader } from "./page.js";

/**
 * @typedef {object} Facts
 * @property {string} stage - a folder, as are the next two
 * @property {string} runtime
 * @property {string} plotly
 * @property {number} size - the bytes that Python needs
 * @property {Record<string, number>} pictures - the number of each query's first picture
 * @property {Record<string, Record<string, string>>} words
 */

/** @type {Facts} */
const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
const words = site.words[languageFor(new URLSearchParams(location.search).get("lang"))];
const at = (/** @type {string} */ path) => new URL(path, location.href).href;
const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

const [root, label, bar] = [h("div"), h("span"), h("progress", { max: site.size, value: 0 })];
const waiting = h("label", { class: "wxb starting", "data-testid": "starting" }, label, bar);
document.body.append(root, waiting);

/** @type {Worker} */
let worker;
/** How long Python takes to start, once its files are here. Null until it has. */
let startMs = /** @type {number | null} */ (null);
/** @type {{ since: number, newest: number } | null} - the oldest request that has no reply */
let unanswered = null;

/** @param {number} loaded */
function showProgress(loaded) {
  const [done, size] = [loaded, site.size].map(megabytes);
  const text = words.loading.replace("{done}", done).replace("{size}", size);
  write(label, loaded < site.size ? text : words.starting);
  if (loaded < site.size) bar.value = loaded;
  else bar.removeAttribute("value"); // nothing tells how far the start has come
}

/** @param {unknown} failure */
function fail(failure) {
  console.error(failure);
  worker.terminate();
  [waiting.hidden, bar.hidden, startMs] = [false, true, null];
  write(label, words.failed);
}

function startPython() {
  let loadedAt = 0;
  [waiting.hidden, startMs, unanswered] = [false, null, null];
  showProgress(0);
  worker = new Worker(`${site.stage}hosts/worker.js`, { type: "module" });
  worker.postMessage({ runtime: at(site.runtime), alone: true });
  worker.onerror = fail;
  worker.onmessage = (/** @type {{ data: WorkerMessage }} */ { data }) => {
    if ("failure" in data) return fail(data.failure);
    if ("loaded" in data) return ((loadedAt = performance.now()), showProgress(data.loaded));
    [startMs, unanswered] = [startMs ?? performance.now() - loadedAt, null];
    receive(data.reply);
    if (waiting.hidden || !data.reply.serial) return;
    waiting.hidden = true;
    // The service worker, which needs https, fetches the rest for use offline. A drag goes first.
    setTimeout(() => navigator.serviceWorker?.register("offline.js").catch(() => {}), 2000);
  };
}

/**
 * A fit cannot be interrupted. If the visitor has chosen something else, and has waited as long as
 * a new start takes, Python is started anew. It is then handed the work, as any server is.
 * @param {string} request
 */
function post(request) {
  if (startMs === null) return;
  const [{ actions }, now] = [
    /** @type {{ actions: Logged[] }} */ (JSON.parse(request)),
    performance.now(),
  ];
  const choices = actions.filter(({ op }) => ![...DRAWN_AT_ONCE, ...ONLY_LOOKS].includes(op));
  const newest = choices.at(-1)?.n ?? 0;
  unanswered ??= { since: now, newest };
  if (newest <= unanswered.newest || now - unanswered.since < startMs)
    return worker.postMessage(request);
  worker.terminate();
  startPython();
}

/** @type {NonNullable<Host["firstPicture"]>} */
async function firstPicture(query, language) {
  try {
    if (query === null || !Object.hasOwn(site.pictures, query)) return null;
    return await (
      await fetch(`${site.stage}first/${site.pictures[query]}-${language}.json`)
    ).json();
  } catch {
    return null; // offline; Python will draw it
  } finally {
    startPython(); // only now, or its files would crowd the picture off a slow line
  }
}

const receive = start(root, {
  post,
  address: pageAddress(() => {}),
  storage: pageStorage(),
  loadPlotly: plotlyLoader(() => cachedScript(at(`${site.plotly}plotly.min.js`))),
  startEngine: null,
  firstPicture,
  keyboard: window,
  silence: "slow",
});
