// The only file in the browser that knows of anywidget. Its other half is hosts/notebook.py.

import { framed } from "./frame.js";

/**
 * @typedef {object} Message - every view of the widget hears it; `stage` says whose it is
 * @property {string} stage
 * @property {string} [reply]
 * @property {boolean} [changed]
 * @property {string} [script]
 */

/** @param {{ model: any, el: HTMLElement }} view */
export function render({ model, el }) {
  let stage = "";
  /** @type {Record<string, (url: string) => void>} */
  const awaited = {};
  const style = el.appendChild(document.createElement("style"));
  const frame = framed(el, {
    height: model.get("height"),
    search: model.get("search"),
    loading: () => (stage = Math.random().toString(36).slice(2)),
    shown: () => (style.textContent = `.${model.get("still_id")} { display: none !important }`),
    post: (request) => model.send({ stage, request }),
    script: (script) =>
      new Promise((resolve) => ((awaited[script] = resolve), model.send({ stage, script }))),
  });

  /** @type {(message: Message, buffers: DataView<ArrayBuffer>[]) => void} */
  function hear({ stage: whose, reply, changed, script }, buffers) {
    if (whose !== stage) return void (changed && frame.refresh());
    if (script)
      awaited[script](URL.createObjectURL(new Blob(buffers, { type: "text/javascript" })));
    if (reply) frame.receive(reply);
    if (!changed) return;
    model.set("changes", model.get("changes") + 1);
    model.save_changes();
  }
  model.on("msg:custom", hear);
  return () => (model.off("msg:custom", hear), frame.remove());
}
