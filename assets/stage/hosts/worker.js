// A worker that runs playground/hosts/browser.py. Its first message says how to start, and each
// later one is a request. It posts `WorkerMessage`s.

import { cached, clearCache } from "./cache.js";

const HOME = "/engine";
let loaded = 0;

/**
 * The large files are compressed once, when they are fetched, and not for each visitor.
 * @param {string} url
 */
async function load(url, type = "") {
  const counting = new TransformStream({
    transform(chunk, next) {
      postMessage({ loaded: (loaded += chunk.length) });
      next.enqueue(chunk);
    },
  });
  let body = (await cached(url)).body?.pipeThrough(counting);
  if (url.endsWith(".gzip")) body = body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

/** @param {string} url */
const script = async (url) =>
  import(URL.createObjectURL(await (await load(url, "text/javascript")).blob()));

/** @type {(runtime: string, archives: string[]) => Promise<any>} */
async function startPython(runtime, archives) {
  const [wasm, plainFetch] = [`${runtime}pyodide.asm.wasm`, fetch];
  const own = ["pyodide-lock.json", "python_stdlib.zip"].map((name) => runtime + name);
  const files = new Map(own.map((url) => [url, load(url)]));
  files.set(wasm, load(`${wasm}.gzip`, "application/wasm"));
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs.gzip"].map((name) => script(runtime + name));
  const contents = Promise.all(archives.map(async (url) => (await load(url)).arrayBuffer()));
  // Pyodide has no option for where these come from, and it waits for ever for one that fails.
  await Promise.all([...files.values(), ...scripts]);
  self.fetch = (url, options) => files.get(String(url)) ?? plainFetch(url, options);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts);
  const python = await loadPyodide({ indexURL: runtime, createPyodideModule, stderr() {} });
  for (const content of await contents) python.unpackArchive(content, "zip", { extractDir: HOME });
  python.runPython(`import sys; sys.path.insert(0, "${HOME}"); sys.dont_write_bytecode = True`);
  return python;
}

/** @param {{ runtime: string, alone: boolean }} how */
async function boot({ runtime, alone }) {
  const ours = new URL("../engine.zip", import.meta.url).href;
  const python = await startPython(runtime, [`${runtime}libraries.zip`, ours]);
  const { answer, work } = python.pyimport("wxb.playground.hosts.browser").Engine(alone);
  const loadReaders = async () => {
    const content = await (await cached(`${runtime}readers.zip`)).arrayBuffer();
    python.unpackArchive(content, "zip", { extractDir: HOME });
    python.runPython("import importlib; importlib.invalidate_caches()");
  };
  /** @type {Promise<void> | undefined} */
  let readers;
  let timer = 0;
  // A timer, so that a request can come between two turns of a job.
  const carryOn = () => (timer = work() ? setTimeout(carryOn) : 0);
  /** @param {{ data: string }} message */
  const reply = async ({ data }) => {
    try {
      // If they cannot be fetched, only this file is refused, and the next one tries again.
      if (data.includes('"op":"upload"'))
        await (readers ??= loadReaders().catch(() => void (readers = undefined)));
      clearTimeout(timer);
      postMessage({ reply: JSON.parse(answer(data)) });
      carryOn();
    } catch (error) {
      postMessage({ failure: String(error) });
    }
  };
  self.onmessage = reply;
  reply({ data: "" });
}

self.onmessage = ({ data }) =>
  boot(data).catch(async (error) => {
    if (navigator.onLine) await clearCache();
    postMessage({ failure: String(error) });
    self.close();
  });
