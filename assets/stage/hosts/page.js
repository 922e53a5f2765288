// The address, the storage and Plotly for a stage that has a browser's tab to itself.

import { recordDatabase } from "./database.js";

/**
 * Web storage under a prefix. A frame can forbid storage, which then reads as empty.
 * @param {() => Storage} storage
 * @param {string} prefix
 * @returns {KeyValues}
 */
function keyValues(storage, prefix) {
  /** @type {<T>(use: (storage: Storage) => T, otherwise: T) => T} */
  const attempt = (use, otherwise) => {
    try {
      return use(storage());
    } catch {
      return otherwise;
    }
  };
  return {
    keys: (start) =>
      attempt(Object.keys, [])
        .filter((key) => key.startsWith(prefix + start))
        .map((key) => key.slice(prefix.length)),
    get: (key) => attempt((all) => all.getItem(prefix + key), null),
    set: (key, text) => attempt((all) => (all.setItem(prefix + key, text), true), false),
    remove: (key) => attempt((all) => all.removeItem(prefix + key), undefined),
  };
}

/** @returns {HostStorage} */
export function pageStorage() {
  const prefix = `wxb:${location.pathname.replace(/index\.html$/, "")}:`;
  const tabs = new BroadcastChannel(prefix);
  // Community Cloud shows the app in a frame, and it is the outer page that gets reloaded.
  const outermost = window.frameElement ? window.parent : window;
  const [navigation] = outermost.performance.getEntriesByType("navigation");
  return {
    tab: keyValues(() => sessionStorage, prefix),
    shared: keyValues(() => localStorage, prefix),
    hints: keyValues(() => localStorage, "wxb:"),
    records: recordDatabase(prefix, () => tabs.postMessage(null)),
    arrival: /** @type {PerformanceNavigationTiming} */ (navigation)?.type,
    entry: history.state?.wxb ? { id: history.state.wxb, time: history.state.time ?? 0 } : null,
    markEntry: (id) => history.replaceState({ ...history.state, wxb: id, time: Date.now() }, ""),
    listen({ closing, changed }) {
      const tell = () => {
        changed(document.hidden);
        if (document.hidden) document.addEventListener("visibilitychange", tell, { once: true });
      };
      tabs.onmessage = tell;
      addEventListener("storage", ({ key }) => key === `${prefix}forgotten` && tell());
      // A page that comes back from the browser's cache has missed every event meanwhile.
      addEventListener("pageshow", ({ persisted }) => persisted && tell());
      addEventListener("pagehide", closing);
    },
  };
}

/**
 * @param {(search: string) => void} changed
 * @returns {HostAddress}
 */
export function pageAddress(changed) {
  return {
    base: location.origin + location.pathname.replace(/~\/\+\/$/, ""),
    get search() {
      return location.search;
    },
    set search(search) {
      const url = Object.assign(new URL(location.href), { search });
      try {
        history.replaceState(history.state, "", url); // in place, so that Back leaves the page
        changed(url.search);
      } catch {
        // Safari allows only so many changes in a row. The next one catches up.
      }
    },
  };
}

/**
 * Plotly is large, so it is fetched when the first chart asks for it, and again after a failure.
 * @param {() => Promise<string>} fetchScript - gives an address from which to run it
 * @returns {Host["loadPlotly"]}
 */
export function plotlyLoader(fetchScript) {
  /** @type {Promise<any> | undefined} */
  let loading;
  const load = async () => {
    const script = Object.assign(document.createElement("script"), {
      src: await fetchScript(),
    });
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(script, { onload, onerror })),
    );
    return Reflect.get(window, "Plotly");
  };
  return () =>
    (loading ??= load().catch((error) => ((loading = undefined), Promise.reject(error))));
}
