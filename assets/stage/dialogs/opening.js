// The top of the Open dialog: choosing or pasting, the preview, and how the file is read.

import { controlRow } from "../ui/controls.js";
import { fill, h, write } from "../dom.js";

const PART = 2 ** 20; // characters of base64 in one request
const TYPING_MS = 400;
const MAX_EDITABLE = 200_000; // characters; a text box that holds more is slow to type in

/**
 * Its elements stay in place from one file to the next, so the keyboard's focus does too.
 * @param {import("../stage.js").Stage} stage
 */
export function opening(stage) {
  let [latest, timer] = [0, 0];
  const reading = (/** @type {string | null} */ name) => stage.set({ reading: name });

  /** @type {(name: string, content: Blob) => void} */
  function upload(name, content) {
    const [own, { limit = 0, tooBig = "" }] = [++latest, stage.parts.dialog ?? {}];
    const done = () => own === latest && reading(null);
    reading(name);
    if (content.size > limit) {
      const refuse = () => (done(), stage.set({ notice: { text: tooBig } }));
      return stage.send({ op: "dialog", value: "open" }, refuse); // which drops the old preview
    }
    const reader = new FileReader();
    reader.onerror = done;
    reader.onload = () => {
      const data = String(reader.result).split(",")[1] ?? "";
      const count = own === latest ? Math.max(1, Math.ceil(data.length / PART)) : 0;
      for (let part = 0; part < count; part++) {
        const [piece, more] = [data.slice(part * PART, (part + 1) * PART), part + 1 < count];
        stage.send({ op: "upload", name, data: piece, part, more }, more ? undefined : done);
      }
    };
    reader.readAsDataURL(new Blob([content]));
  }

  const chooser = h("input", { type: "file", hidden: true, "data-testid": "file" });
  chooser.addEventListener("change", () => {
    for (const chosen of chooser.files ?? []) upload(chosen.name, chosen);
    chooser.value = paste.value = ""; // so that a mended file can be chosen again
  });
  const label = stage.word("paste");
  const paste = h("textarea", { placeholder: label, "aria-label": label, rows: "3", wrap: "off" });
  const pasted = (text = paste.value) => upload(stage.word("pasted"), new Blob([text]));
  paste.addEventListener("input", () => {
    clearTimeout(timer);
    reading(stage.word("pasted"));
    timer = setTimeout(pasted, TYPING_MS);
  });
  paste.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    event.preventDefault();
    clearTimeout(timer);
    if (text.length > MAX_EDITABLE) paste.value = "";
    else paste.setRangeText(text, paste.selectionStart, paste.selectionEnd, "end");
    pasted(paste.value || text);
  });

  const name = h("span", { role: "status", "data-testid": "file-name" });
  const table = h("table");
  const preview = h(
    "div",
    { class: "scroller", tabindex: "0", role: "group", "aria-label": stage.word("preview") },
    table,
  );
  const options = controlRow(stage, "reading");
  options.element.ariaLabel = stage.word("how_read");
  options.element.role = "group";
  const choose = h("button", { onclick: () => chooser.click() }, stage.word("choose_file"));
  const element = h(
    "div",
    {},
    h("div", { class: "controls" }, choose, chooser, name),
    paste,
    options.element,
    preview,
  );

  /** @param {Dialog} dialog */
  function show({ file, table: rows, reading: menus }) {
    const busy = stage.local.reading;
    write(name, busy ? stage.word("reading", { name: busy }) : (file ?? stage.word("open_hint")));
    paste.hidden = Boolean(file) && !paste.value && document.activeElement !== paste;
    options.update(menus ?? []);
    preview.hidden = !rows;
    const row = (/** @type {string[]} */ cells, /** @type {number} */ index) =>
      h("tr", {}, ...cells.map((cell) => h(index ? "td" : "th", {}, cell)));
    fill(table, ...(rows ?? []).map(row));
  }

  /** A file that is still on its way must not open a closed dialog again. */
  function forget() {
    latest++;
    clearTimeout(timer);
    paste.value = "";
    reading(null);
  }
  return { element, show, forget };
}
