// The one dialog, and what it holds for each kind.

import { checking } from "./checking.js";
import { contents, forgetting, glossary } from "./contents.js";
import { controlRow } from "../ui/controls.js";
import { danger } from "../ui/notices.js";
import { deckEditor } from "./deck.js";
import { fill, h } from "../dom.js";
import { opening } from "./opening.js";
import { savePng, saveSvg } from "./pictures.js";
import { room } from "./room.js";
import { sharing } from "./sharing.js";

/** @typedef {import("../stage.js").Stage} Stage */
/**
 * @typedef {object} Body
 * @property {HTMLElement} element
 * @property {(dialog: Dialog) => void} show
 * @property {() => void} [forget]
 */

/** @type {Record<Dialog["kind"], (stage: Stage) => Body>} */
const BODIES = {
  open: opening,
  share: sharing,
  deck_link: sharing,
  hand_in: sharing,
  deck: deckEditor,
  check: checking,
  forget: forgetting,
  contents,
  glossary,
  room,
};

/** @param {Stage} stage */
export function dialogs(stage) {
  // Until the server has heard of a closing, what it says of the dialog is out of date.
  let closings = 0;
  /** @type {Body | undefined} */
  let body;
  const close = () => {
    closings++;
    body?.forget?.();
    stage.send({ op: "dialog", value: "" }, () => (closings--, show()));
  };
  const [title, problem] = [
    h("h2", { id: `${stage.id}-dialog` }),
    h("p", { class: "problem", role: "alert" }),
  ];
  const [top, notes, controls, buttons] = [
    h("div", { class: "dialog-body" }),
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
    h("div", { role: "alert" }, danger(stage, true)),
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

  function show() {
    if (closings) return;
    const { dialog } = stage.parts;
    if (!dialog) return element.open && (element.close(), body?.forget?.());
    if (!body || dialog.kind !== element.dataset.kind || !element.open) {
      fill(top, (body = BODIES[dialog.kind](stage)).element);
    }
    body.show(dialog);
    element.ariaBusy = String(stage.local.reading !== null);
    element.dataset.kind = dialog.kind;
    title.textContent = dialog.title;
    problem.textContent = stage.local.notice?.text ?? dialog.problem ?? "";
    fill(notes, ...(dialog.notes ?? []).map((note) => h("p", {}, note)));
    controls.update(dialog.controls ?? []);
    // While a new file is being read, the buttons would still act on the previous one.
    const waits = stage.local.reading !== null;
    buttons.update((dialog.buttons ?? []).map((b) => ({ ...b, disabled: b.disabled || waits })));
    takeAway.hidden = pictures.hidden = dialog.kind !== "share";
    if (!element.open) queueMicrotask(() => element.isConnected && element.showModal());
  }
  buttons.element.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.key === "deck-present") stage.present(true);
  });
  stage.watch(["dialog", "reading"], show);
  stage.watch(
    ["notice"],
    () => (problem.textContent = stage.local.notice?.text ?? stage.parts.dialog?.problem ?? ""),
  );
  return element;
}
