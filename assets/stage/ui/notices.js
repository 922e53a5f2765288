// Passing notices, and the one that stays while the work is in danger.

import { fill, h } from "../dom.js";

const NOTICE_MS = 14_000;

/** @param {import("../stage.js").Stage} stage */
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
