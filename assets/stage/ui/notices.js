// Brief notices, and the warning that stays while the work is not being saved.

import { fill, h } from "../dom.js";

const NOTICE_MS = 14_000;

/** @param {import("../stage.js").Stage} stage */
export function notices(stage) {
  const notice = h("p", { "data-testid": "notice", onclick: () => stage.set({ notice: null }) });
  const offline = danger(stage);
  offline.dataset.testid = "offline";
  const spoken = h("span", { class: "unseen", role: "status" });
  let timer = 0;
  stage.watch(["notice"], () => {
    notice.textContent = stage.parts.dialog ? "" : (stage.local.notice?.text ?? "");
    clearTimeout(timer);
    timer = setTimeout(() => stage.parts.dialog || stage.set({ notice: null }), NOTICE_MS);
  });
  stage.watch(["spoken"], () => (spoken.textContent = stage.local.spoken));
  return h("div", { class: "notices" }, h("div", { role: "alert" }, notice, offline), spoken);
}

/**
 * Says that the work is not being kept, and offers to save it.
 * @param {import("../stage.js").Stage} stage
 * @param {boolean} inDialog - which covers the rest of the page
 */
export function danger(stage, inDialog = false) {
  const offline = h("p", { class: "danger-note" });
  stage.watch(["offline", "unsaved", "dialog"], () => {
    const wrong = stage.local.offline ? stage.host.silence : stage.local.unsaved ? "unsaved" : "";
    const trouble = inDialog && !stage.parts.dialog ? "" : wrong;
    const save = {
      "data-key": inDialog ? "save-work-now" : "save-work",
      onclick: () => stage.saveWork(),
    };
    fill(
      offline,
      trouble && stage.word(trouble),
      trouble && h("button", save, stage.word("save_work")),
    );
  });
  return offline;
}
