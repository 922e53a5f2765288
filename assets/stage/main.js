// Puts the page together, in the layout that suits the screen.

import { desk } from "./layouts/desk.js";
import { dialogs } from "./dialogs/dialogs.js";
import { notices } from "./ui/notices.js";
import { phone } from "./layouts/phone.js";
import { projector } from "./layouts/projector.js";
import { shortcuts } from "./input/shortcuts.js";
import { Stage } from "./stage.js";

const LAYOUTS = { desk, phone, projector };

/**
 * @param {HTMLElement} root
 * @param {import("./stage.js").Host} host
 * @returns {(reply: Reply) => void}
 */
export function start(root, host) {
  root.classList.add("wxb");
  root.dataset.testid = "stage";
  const stage = new Stage(root, host, () => build(stage, root));
  shortcuts(stage);
  return (reply) => stage.channel.receive(reply);
}

/**
 * Runs when the first words arrive, and again when the language or the layout changes.
 * @param {Stage} stage
 * @param {HTMLElement} root
 */
function build(stage, root) {
  document.documentElement.lang = stage.parts.words.language === "zh" ? "zh-Hans" : "en";
  const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.key;
  stage.watch(["lesson", "view", "scene", "enlarged"], () => {
    const { lesson, view } = stage.parts;
    root.classList.toggle("in-lesson", lesson !== null);
    root.classList.toggle("view-open", Boolean(view?.hasCharts));
    root.classList.toggle("overlaid", view?.hasCharts === false);
    root.classList.toggle("one-panel", stage.sides.length === 1);
    root.classList.toggle("words-only", stage.sides.length === 0);
    root.classList.toggle("embedded", stage.address.has("embed"));
  });
  stage.watch(["offline", "sent", "plot", "status0", "status1"], () =>
    root.classList.toggle("unanswered", stage.local.offline && stage.channel.unshown.length > 0),
  );
  root.replaceChildren(...LAYOUTS[stage.local.layout](stage), dialogs(stage), notices(stage));
  /** @type {HTMLElement | null} */ (root.querySelector(`button[data-key="${focused}"]`))?.focus();
}
