// Keys that work anywhere on the page: undo and redo, and moving through a lesson.

/** @param {import("../stage.js").Stage} stage */
export function shortcuts(stage) {
  stage.host.keyboard.addEventListener("keydown", (heard) => {
    const event = /** @type {KeyboardEvent} */ (heard);
    const target = /** @type {HTMLElement} */ (event.target);
    if (!stage.parts.words || stage.parts.dialog || event.altKey) return;
    // A field that shows the value in force has nothing of its own to undo.
    const typing = target.matches("input[data-typing], textarea");
    const commands = event.ctrlKey || event.metaKey;
    const action = commands && !typing && undoOrRedo(event);
    const by = !commands && paging(stage, event.key, target);
    if (action || by) event.preventDefault();
    if (action) stage.send(action);
    else if (by) stage.turn(by);
    else if (event.key === "Escape") stepOut(stage);
  });
}

/** @param {import("../stage.js").Stage} stage */
function stepOut(stage) {
  if (stage.local.tray) stage.set({ tray: "" });
  else if (stage.local.tuning) stage.set({ tuning: false });
  else if (stage.local.drawer) stage.set({ drawer: "" });
  else if (stage.local.enlarged !== null) stage.set({ enlarged: null });
  else stage.present(false);
}

/**
 * @param {KeyboardEvent} event
 * @returns {Action | false}
 */
function undoOrRedo({ key, shiftKey }) {
  if (key.toLowerCase() === "z") return { op: shiftKey ? "redo" : "undo" };
  return key.toLowerCase() === "y" && { op: "redo" };
}

/**
 * A clicker sends Page Up and Page Down. A slider or a text field keeps the arrows.
 * @param {import("../stage.js").Stage} stage
 * @param {string} key
 * @param {HTMLElement} target
 * @returns {1 | -1 | false}
 */
function paging(stage, key, target) {
  const arrows = !target.matches("input:not([type=checkbox]), textarea");
  if (!stage.parts.lesson && !stage.local.slide) return false;
  if (key === "PageDown" || (arrows && key === "ArrowRight")) return 1;
  return (key === "PageUp" || (arrows && key === "ArrowLeft")) && -1;
}
