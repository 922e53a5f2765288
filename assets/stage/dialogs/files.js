// Sending a file to the engine, and a button that asks for one.

import { h } from "../dom.js";
import { MAX_FILE } from "../constants.js";

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {NonNullable<Extract<Action, { op: "upload" }>["use"]>} Use */

const PART = 2 ** 20; // characters of base64 in one request

/**
 * @param {Stage} stage
 * @param {string} name
 * @param {Blob} content
 * @param {Use} use
 * @param {() => boolean} wanted - asked once the file has been read
 * @returns {Promise<void>} resolves once the engine has answered
 */
export function sendFile(stage, name, content, use, wanted = () => true) {
  return new Promise((done) => {
    if (content.size > MAX_FILE) {
      const text = stage.word("too_big", { name, limit: MAX_FILE / 2 ** 20 });
      const refuse = () => (stage.set({ notice: { text } }), done());
      // Opening the dialog again drops any preview of an earlier file.
      return stage.parts.dialog?.kind === "open"
        ? stage.send({ op: "dialog", value: "open" }, refuse)
        : refuse();
    }
    const reader = new FileReader();
    reader.onerror = () => (
      stage.set({ notice: { text: stage.word("unreadable", { name }) } }),
      done()
    );
    reader.onload = () => {
      if (!wanted()) return done();
      const data = String(reader.result).split(",")[1] ?? "";
      const count = Math.max(1, Math.ceil(data.length / PART));
      for (let part = 0; part < count; part++) {
        const [piece, more] = [data.slice(part * PART, (part + 1) * PART), part + 1 < count];
        stage.send({ op: "upload", name, data: piece, part, more, use }, more ? undefined : done);
      }
    };
    reader.readAsDataURL(new Blob([content]));
  });
}

/**
 * Sends one file after another, so that only one is in memory. Any refusal is shown at the end.
 * @type {(stage: Stage, files: [name: string, file: Blob][], use: Use) => Promise<void>}
 */
export async function sendFiles(stage, files, use) {
  /** @type {Set<string>} */
  const refusals = new Set();
  for (const [name, file] of files) {
    await sendFile(stage, name, file, use);
    if (stage.local.notice) refusals.add(stage.local.notice.text);
  }
  if (refusals.size) stage.set({ notice: { text: [...refusals].join(" ") } });
}

/** @type {(stage: Stage, key: string, use: Use, traits?: object) => HTMLElement[]} */
export function chooser(stage, key, use, traits = {}) {
  const input = h("input", {
    type: "file",
    hidden: true,
    multiple: true,
    "data-testid": key,
    ...traits,
  });
  input.addEventListener("change", () => {
    // In a folder, a file's path says whose it is.
    const named = [...(input.files ?? [])].map(
      (file) =>
        /** @type {[string, Blob]} */ ([
          file.webkitRelativePath.replace(/^.*?\//, "") || file.name,
          file,
        ]),
    );
    sendFiles(
      stage,
      named.filter(([name]) => !/(^|\/)(\.|__MACOSX)/.test(name)),
      use,
    );
    input.value = "";
  });
  return [h("button", { onclick: () => input.click() }, stage.word(key)), input];
}
