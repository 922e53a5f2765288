// Streamlit's route for our files tells a browser to keep none of them, so we keep them ourselves.
// Each has a version in its address. The Cache API needs https or localhost.

/** @param {string} url */
const unversioned = (url) => url.replace(/-[0-9a-f]{8,}\/(?=[^/]*$)/, "/");

/** @param {string} url */
export async function cached(url) {
  const cache = await globalThis.caches?.open("wxb").catch(() => undefined);
  const known = await cache?.match(url).catch(() => undefined);
  if (known) return known;
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  for (const old of (await cache?.keys()) ?? [])
    if (unversioned(old.url) === unversioned(url)) await cache?.delete(old);
  cache?.put(url, response.clone()).catch(() => {});
  return response;
}

/**
 * An address from which the file can be run as a script.
 * @param {string} url
 */
export async function cachedScript(url) {
  const text = await (await cached(url)).blob();
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

/** Called after a failure to start, which a damaged file may have caused. */
export const clearCache = () => globalThis.caches?.delete("wxb").catch(() => {});
