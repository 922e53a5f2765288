// Opening a file, sharing, the glossary, and passing notices.

import { controlRow } from "./controls.js";
import { fill, h } from "./dom.js";
import { savePng, saveSvg } from "./slide.js";

const NOTICE_MS = 14_000;

/** @typedef {import("./stage.js").Stage} Stage */
/** @typedef {(stage: Stage, dialog: Dialog) => import("./dom.js").Child[]} Content */

/** @param {Stage} stage */
export function dialogs(stage) {
  // Until the server has heard of a closing, what it says of the dialog is out of date.
  let closings = 0;
  const close = () => {
    closings++;
    stage.send({ op: "dialog", value: "" }, () => (closings--, show()));
  };
  const [title, problem] = [
    h("h2", { id: "wxb-dialog-title" }),
    h("p", { class: "problem", role: "alert" }),
  ];
  const [top, notes, controls, buttons] = [
    h("div"),
    h("div", { class: "notes" }),
    controlRow(stage),
    controlRow(stage, "buttons"),
  ];
  const takeAway = h("h3", {}, stage.word("take_away"));
  const pictures = h(
    "div",
    { class: "controls" },
    h("button", { "data-key": "png", onclick: () => savePng(stage) }, stage.word("png")),
    h("button", { "data-key": "svg", onclick: () => saveSvg(stage) }, stage.word("svg")),
  );
  const shut = h(
    "button",
    { class: "quiet", "data-key": "close", onclick: () => element.close() },
    stage.word("close"),
  );
  const element = h(
    "dialog",
    { "aria-labelledby": title.id, onclose: () => stage.parts.dialog && close() },
    h("div", { class: "heading" }, title, shut),
    top,
    notes,
    controls.element,
    problem,
    takeAway,
    pictures,
    buttons.element,
  );
  element.addEventListener("pointerdown", (event) => {
    const box = element.getBoundingClientRect();
    const outside =
      event.clientX < box.left ||
      event.clientX > box.right ||
      event.clientY < box.top ||
      event.clientY > box.bottom;
    if (event.target === element && outside) element.close();
  });

  let drawn = "";
  function show() {
    if (closings) return;
    const { dialog } = stage.parts;
    if (!dialog) return element.open && element.close();
    const state = JSON.stringify([dialog.kind, dialog.file, dialog.table, dialog.link]);
    if (state !== drawn || !element.open) fill(top, ...CONTENTS[dialog.kind](stage, dialog));
    drawn = state;
    title.textContent = dialog.title;
    problem.textContent = stage.local.notice?.text ?? dialog.problem ?? "";
    fill(notes, ...(dialog.notes ?? []).map((note) => h("p", {}, note)));
    controls.update(dialog.controls ?? []);
    buttons.update(dialog.buttons ?? []);
    takeAway.hidden = pictures.hidden = dialog.kind !== "share";
    if (!element.open) queueMicrotask(() => element.isConnected && element.showModal());
  }
  stage.watch(["dialog"], show);
  stage.watch(
    ["notice"],
    () => (problem.textContent = stage.local.notice?.text ?? stage.parts.dialog?.problem ?? ""),
  );
  return element;
}

/** @type {Content} */
function opening(stage, { limit = 0, tooBig = "", file, table }) {
  /** @type {(name: string, content: Blob) => void} */
  const upload = (name, content) => {
    if (content.size > limit) return stage.set({ notice: { text: tooBig } });
    const reader = new FileReader();
    reader.onload = () =>
      stage.send({ op: "upload", name, data: String(reader.result).split(",")[1] ?? "" });
    reader.readAsDataURL(new Blob([content]));
  };
  const chooser = h("input", { type: "file", hidden: true, "data-testid": "file" });
  chooser.addEventListener("change", () => {
    for (const chosen of chooser.files ?? []) upload(chosen.name, chosen);
    chooser.value = ""; // so that a mended file can be chosen again
  });
  const paste = h("textarea", {
    placeholder: stage.word("paste"),
    "aria-label": stage.word("paste"),
    rows: "2",
  });
  const pasted = (/** @type {string} */ text) =>
    text.trim() && upload(stage.word("pasted"), new Blob([text]));
  paste.addEventListener("change", () => pasted(paste.value));
  paste.addEventListener("paste", (event) => {
    event.preventDefault();
    pasted(event.clipboardData?.getData("text/plain") ?? "");
  });
  const rows = table?.map((row, index) =>
    h("tr", {}, ...row.map((cell) => h(index ? "td" : "th", {}, cell))),
  );
  return [
    h(
      "div",
      { class: "controls" },
      h("button", { onclick: () => chooser.click() }, stage.word("choose_file")),
      chooser,
      h("span", {}, file ?? stage.word("open_hint")),
    ),
    !rows && paste,
    rows &&
      h(
        "div",
        { class: "scroller", tabindex: "0", role: "group", "aria-label": stage.word("preview") },
        h("table", {}, ...rows),
      ),
  ];
}

/**
 * @param {Stage} stage
 * @param {string} key
 * @param {string} text
 */
function copyable(stage, key, text) {
  const box = h(
    "textarea",
    {
      readonly: true,
      rows: key === "link" ? "5" : "2",
      "aria-label": stage.word(key),
      "data-testid": key,
      onfocus: () => box.select(),
    },
    text,
  );
  const button = h("button", { "data-key": `copy-${key}` }, stage.word("copy"));
  button.addEventListener("click", async () => {
    box.select();
    // The clipboard API is missing on plain http, as in a classroom, and can be denied in a frame.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) button.textContent = stage.word("copied");
  });
  return h("div", { class: "copyable" }, box, button);
}

/** @type {Content} */
function sharing(stage, { link, qr, embed }) {
  return [
    link && copyable(stage, "link", link),
    qr && h("img", { class: "qr", src: qr, alt: stage.word("qr") }),
    embed &&
      h("details", {}, h("summary", {}, stage.word("embed")), copyable(stage, "embed", embed)),
  ];
}

/** @type {Content} */
function glossary(_, { terms = [] }) {
  return [
    h(
      "dl",
      { class: "glossary", tabindex: "0" },
      ...terms.flatMap(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]),
    ),
  ];
}

const CONTENTS = { open: opening, share: sharing, glossary };

/** @param {Stage} stage */
export function notices(stage) {
  const [notice, offline] = [
    h("p", { "data-testid": "notice", onclick: () => stage.set({ notice: null }) }),
    h("p", { "data-testid": "offline" }),
  ];
  const spoken = h("span", { class: "unseen", role: "status" });
  let timer = 0;
  stage.watch(["notice"], () => {
    notice.textContent = stage.parts.dialog ? "" : (stage.local.notice?.text ?? "");
    clearTimeout(timer);
    timer = setTimeout(() => stage.parts.dialog || stage.set({ notice: null }), NOTICE_MS);
  });
  stage.watch(["offline", "unsaved"], () => {
    const trouble = stage.local.offline ? "offline" : stage.local.unsaved ? "unsaved" : "";
    const save = { "data-key": "save-work", onclick: () => stage.saveWork() };
    fill(
      offline,
      trouble && stage.word(trouble),
      trouble && h("button", save, stage.word("save_work")),
    );
  });
  stage.watch(["spoken"], () => (spoken.textContent = stage.local.spoken));
  return h("div", { class: "notices" }, h("div", { role: "alert" }, notice, offline), spoken);
}
