// A room's code and QR code, large enough for the back of the hall, and who has joined.

import { fill, h, write } from "../dom.js";

/**
 * @param {import("../stage.js").Stage} stage
 * @returns {import("./dialogs.js").Body}
 */
export function room(stage) {
  const [qr, code] = [h("img", { class: "qr", alt: stage.word("qr") }), h("p", { class: "code" })];
  const [address, count] = [h("p", { "data-testid": "room-link" }), h("summary")];
  const list = h("ul");
  const members = h("details", { "data-testid": "room-members" }, count, list);
  let listed = "";

  /** @param {Member} member */
  const row = ({ name, buttons }) =>
    h(
      "li",
      {},
      h("span", {}, name),
      ...buttons.map(({ key, label, send, disabled }) =>
        h("button", { "data-key": key, disabled, onclick: () => stage.send(send) }, label),
      ),
    );
  return {
    element: h("div", { class: "joining" }, qr, h("div", {}, code, address, members)),
    show(dialog) {
      qr.hidden = !dialog.qr;
      if (dialog.qr && qr.src !== dialog.qr) qr.src = dialog.qr;
      write(code, dialog.code ?? "");
      write(address, dialog.link?.replace(/&lang=\w+$/, "") ?? "");
      write(count, dialog.summary ?? "");
      if (listed !== (listed = JSON.stringify(dialog.members)))
        fill(list, ...(dialog.members ?? []).map(row));
    },
  };
}
