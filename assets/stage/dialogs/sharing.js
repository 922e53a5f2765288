// A link to copy, with its QR code.

import { copy, fill, h } from "../dom.js";

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * @param {Stage} stage
 * @param {string} key
 */
function copyable(stage, key) {
  const box = h("textarea", {
    readonly: true,
    rows: key === "link" ? "5" : "2",
    "aria-label": stage.word(key),
    "data-testid": key,
    onfocus: () => box.select(),
  });
  const button = h("button", { "data-key": `copy-${key}` });
  async function take() {
    box.select();
    if (await copy(box.value)) button.textContent = stage.word("copied");
  }
  // A name that was typed a moment ago is not in the link until the server has answered.
  button.addEventListener("click", () =>
    stage.channel.pending.length ? stage.whenAnswered(take) : take(),
  );
  const element = h("div", { class: "copyable" }, box, button);
  return {
    element,
    show(text = "") {
      if (text === box.value && text) return;
      box.value = text;
      button.textContent = stage.word("copy");
    },
  };
}

/**
 * @param {Stage} stage
 * @returns {import("./dialogs.js").Body}
 */
export function sharing(stage) {
  const [link, frame] = [copyable(stage, "link"), copyable(stage, "embed")];
  const code = h("img", { class: "qr", alt: stage.word("qr") });
  const details = h("details", {}, h("summary", {}, stage.word("embed")), frame.element);
  const whole = copyable(stage, "as_text");
  const instead = h("details", {}, h("summary", {}, stage.word("as_text")), whole.element);
  const element = h("div");
  let listed = "";
  return {
    element,
    show({ link: address, qr, embed, text }) {
      link.show(address);
      frame.show(embed);
      whole.show(text);
      if (qr) code.src = qr;
      if (listed !== (listed = String([address, qr, embed, text].map(Boolean))))
        fill(element, address && link.element, qr && code, embed && details, text && instead);
    },
  };
}
