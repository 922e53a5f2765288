// A worker that runs playground/hosts/browser.py. Its first message says where the runtime is, and
// each later one is a request. It answers null to one that it cannot follow.

import { cached, cachedScript, clearCache } from "./cache.js";

const HOME = "/engine";

/**
 * The large files are compressed once, when they are fetched, and not for each visitor.
 * @type {(url: string, type: string) => Promise<Response>}
 */
async function unzipped(url, type) {
  const { body } = await cached(`${url}.gz`);
  const headers = { "Content-Type": type };
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers });
}

/** @param {string} runtime */
async function boot(runtime) {
  const archives = [`${runtime}libraries.zip`, new URL("../engine.zip", import.meta.url).href].map(
    async (url) => (await cached(url)).arrayBuffer(),
  );
  const [wasm, plainFetch] = [`${runtime}pyodide.asm.wasm`, fetch];
  const binary = unzipped(wasm, "application/wasm");
  const own = ["pyodide-lock.json", "python_stdlib.zip"].map((name) => runtime + name);
  const files = new Map([
    [wasm, binary],
    ...own.map((url) => /** @type {const} */ ([url, cached(url)])),
  ]);
  // Pyodide has no option for where these come from.
  await Promise.all(files.values());
  self.fetch = (url, options) => files.get(String(url)) ?? plainFetch(url, options);
  const script = await (await unzipped(`${runtime}pyodide.asm.mjs`, "text/javascript")).blob();
  const { default: createPyodideModule } = await import(URL.createObjectURL(script));
  const { loadPyodide } = await import(await cachedScript(`${runtime}pyodide.mjs`));
  const python = await loadPyodide({ indexURL: runtime, createPyodideModule, stderr() {} });
  for (const archive of archives) python.unpackArchive(await archive, "zip", { extractDir: HOME });
  python.runPython(`import sys; sys.path.insert(0, "${HOME}")`);
  const { answer, visit } = python.pyimport("wxb.playground.hosts.browser");
  self.onmessage = ({ data }) => {
    try {
      postMessage(JSON.parse(answer(data)));
    } catch {
      postMessage(null);
    }
  };
  postMessage(visit.id);
}

// If it cannot start, the server goes on answering, so the visitor is told nothing.
self.onmessage = ({ data }) => boot(data).catch(async () => (await clearCache(), self.close()));
