// A live room: the teacher's strip on a slide, and a student's box in the lesson.

import { h, token, write } from "../dom.js";
import { controlRow } from "./controls.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function roomButton(stage) {
  const onclick = () => stage.send({ op: "room_open", token: token(), base: "" });
  const [label, code] = [h("span"), h("b", { class: "code", "data-testid": "room-code" })];
  const button = h("button", { "data-key": "room-open", onclick }, label, code);
  stage.watch(["room", "lesson"], () => {
    const room = stage.parts.room?.teaches ? stage.parts.room : null;
    button.hidden = !(room || stage.parts.lesson?.handsIn);
    button.title = room && !room.code ? room.status : "";
    button.classList.toggle("primary", Boolean(room && !room.code));
    write(label, stage.word(room && !room.code ? "reopen_room" : "room"));
    write(code, room?.code ?? "");
  });
  return button;
}

/** @param {Stage} stage */
export function teacherStrip(stage) {
  const votes = h("span", { "data-testid": "room-votes" });
  const [status, controls] = [h("span", { "data-testid": "room-status" }), controlRow(stage)];
  const element = h("div", { class: "room-strip" }, votes, status, controls.element);
  stage.watch(["room"], () => {
    const room = stage.parts.room?.teaches && stage.parts.room.code ? stage.parts.room : null;
    element.hidden = !(room?.votes || room?.status || room?.controls.length);
    write(votes, room?.votes ?? "");
    write(status, room?.status ?? "");
    controls.update(room?.controls ?? []);
  });
  return element;
}

/** @param {Stage} stage */
export function studentBox(stage) {
  const [status, controls] = [h("summary", { "data-testid": "room-status" }), controlRow(stage)];
  const element = h("details", { class: "box room-box" }, status, controls.element);
  let isOut = false;
  stage.watch(["room"], () => {
    const room = stage.parts.room?.teaches ? null : stage.parts.room;
    element.hidden = !room;
    if (isOut !== (isOut = room?.code === "")) element.open = isOut;
    write(status, room?.status ?? "");
    controls.update(room?.controls ?? []);
  });
  return element;
}
