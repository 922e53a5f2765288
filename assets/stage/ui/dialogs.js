// Opening a file, sharing, the contents, the glossary, and passing notices.

import { contents } from "./contents.js";
import { controlRow } from "./controls.js";
import { copy, fill, h } from "../dom.js";
import { opening } from "./opening.js";
import { savePng, saveSvg } from "../plot/slide.js";

const NOTICE_MS = 14_000;

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {(stage: Stage, dialog: Dialog) => import("../dom.js").Child[]} Content */

/** @param {Stage} stage */
export function dialogs(stage) {
  // Until the server has heard of a closing, what it says of the dialog is out of date.
  let closings = 0;
  const file = opening(stage);
  const close = () => {
    closings++;
    file.forget();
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
    if (!dialog) return element.open && (element.close(), file.forget());
    const state = JSON.stringify([dialog.kind, dialog.link, dialog.chapters]);
    if (state !== drawn || !element.open)
      fill(
        top,
        ...(dialog.kind === "open" ? [file.element] : CONTENTS[dialog.kind](stage, dialog)),
      );
    drawn = state;
    if (dialog.kind === "open") file.show(dialog);
    element.ariaBusy = String(stage.local.reading !== null);
    element.dataset.kind = dialog.kind;
    title.textContent = dialog.title;
    problem.textContent = stage.local.notice?.text ?? dialog.problem ?? "";
    fill(notes, ...(dialog.notes ?? []).map((note) => h("p", {}, note)));
    controls.update(dialog.controls ?? []);
    // What is shown is about the last file, until the next one has been read.
    const waits = stage.local.reading !== null;
    buttons.update((dialog.buttons ?? []).map((b) => ({ ...b, disabled: b.disabled || waits })));
    takeAway.hidden = pictures.hidden = dialog.kind !== "share";
    if (!element.open) queueMicrotask(() => element.isConnected && element.showModal());
  }
  stage.watch(["dialog", "reading"], show);
  stage.watch(
    ["notice"],
    () => (problem.textContent = stage.local.notice?.text ?? stage.parts.dialog?.problem ?? ""),
  );
  return element;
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
    if (await copy(text)) button.textContent = stage.word("copied");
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

const CONTENTS = { share: sharing, glossary, contents };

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
