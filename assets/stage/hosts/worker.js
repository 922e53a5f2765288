// A worker that runs playground/hosts/browser.py. Its first message says where the runtime is, and
// each later one is a request. It answers null to one that it cannot follow.

const HOME = "/wxb";

/** @param {string} url */
async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/**
 * The large files are compressed once, when they are fetched, and not for each visitor.
 * @type {(url: string, type: string) => Promise<Response>}
 */
async function unzipped(url, type) {
  const { body } = await fetched(`${url}.gz`);
  const headers = { "Content-Type": type };
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers });
}

/** @param {string} runtime */
async function boot(runtime) {
  const archives = [`${runtime}libraries.zip`, new URL("../engine.zip", import.meta.url).href].map(
    async (url) => (await fetched(url)).arrayBuffer(),
  );
  const [wasm, plainFetch] = [`${runtime}pyodide.asm.wasm`, fetch];
  const binary = unzipped(wasm, "application/wasm");
  // Pyodide has no option for where this one file comes from.
  self.fetch = (url, options) => (String(url) === wasm ? binary : plainFetch(url, options));
  const script = await (await unzipped(`${runtime}pyodide.asm.mjs`, "text/javascript")).blob();
  const { default: createPyodideModule } = await import(URL.createObjectURL(script));
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: runtime, createPyodideModule, stderr() {} });
  for (const archive of archives) python.unpackArchive(await archive, "zip", { extractDir: HOME });
  python.runPython(`import sys; sys.path.insert(0, "${HOME}")`);
  const { answer, visit } = python.pyimport("playground.hosts.browser");
  self.onmessage = ({ data }) => {
    try {
      postMessage(JSON.parse(answer(data)));
    } catch {
      postMessage(null);
    }
  };
  postMessage(visit.id);
}

// If it cannot start, the server answers as ever, and nothing need be said.
self.onmessage = ({ data }) => boot(data).catch(() => self.close());
