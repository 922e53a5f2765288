// The top of the Open dialog: choosing or pasting, the preview, and how the file is read.

import { controlRow } from "../ui/controls.js";
import { fill, h, write } from "../dom.js";
import { sendFile } from "./files.js";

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
    const own = ++latest;
    reading(name);
    sendFile(stage, name, content, "open", () => own === latest).then(
      () => own === latest && reading(null),
    );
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
