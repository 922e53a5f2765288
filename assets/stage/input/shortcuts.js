// Keys that work anywhere on the page: undo and redo, and moving through a lesson.

/** @param {import("../stage.js").Stage} stage */
export function shortcuts(stage) {
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (!stage.parts.words || stage.parts.dialog || event.altKey) return;
    // A field that shows the value in force has nothing of its own to undo.
    const typing = target.matches("input[data-typing], textarea");
    const action =
      event.ctrlKey || event.metaKey ? !typing && history(event) : paging(stage, event.key, target);
    if (action) {
      event.preventDefault();
      stage.send(action);
    } else if (event.key === "Escape" && stage.local.presenting) stage.present(false);
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {Action | false}
 */
function history({ key, shiftKey }) {
  if (key.toLowerCase() === "z") return { op: shiftKey ? "redo" : "undo" };
  return key === "y" && { op: "redo" };
}

/**
 * A clicker sends Page Up and Page Down. A slider or a text field keeps the arrows.
 * @param {import("../stage.js").Stage} stage
 * @param {string} key
 * @param {HTMLElement} target
 * @returns {Action | false}
 */
function paging(stage, key, target) {
  const arrows = !target.matches("input:not([type=checkbox]), textarea");
  if (!stage.parts.lesson) return false;
  if (key === "PageDown" || (arrows && key === "ArrowRight")) return { op: "page", by: 1 };
  return (key === "PageUp" || (arrows && key === "ArrowLeft")) && { op: "page", by: -1 };
}
