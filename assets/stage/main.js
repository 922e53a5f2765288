// Puts the page together.

import { dialogs, notices } from "./ui/dialogs.js";
import { h } from "./dom.js";
import { header, story } from "./ui/header.js";
import { legend } from "./ui/legend.js";
import { lessonCard } from "./ui/lesson.js";
import { panel } from "./ui/panel.js";
import { shortcuts } from "./input/shortcuts.js";
import { sidebar } from "./ui/sidebar.js";
import { Stage } from "./stage.js";
import { toolbar } from "./ui/toolbar.js";
import { views } from "./ui/views.js";

/**
 * @param {HTMLElement} root
 * @param {import("./stage.js").Host} host
 * @returns {(reply: Reply) => void}
 */
export function start(root, host) {
  root.className = "wxb";
  root.dataset.testid = "stage";
  const stage = new Stage(root, host, () => build(stage, root));
  shortcuts(stage);
  return (reply) => stage.channel.receive(reply);
}

/**
 * Runs when the first words arrive, and again when the language changes.
 * @param {Stage} stage
 * @param {HTMLElement} root
 */
function build(stage, root) {
  document.documentElement.lang = stage.parts.words.language === "zh" ? "zh-Hans" : "en";
  const hadFocus = root.contains(document.activeElement);
  const main = h(
    "main",
    {},
    story(stage),
    toolbar(stage),
    h("div", { class: "panels" }, panel(stage, 0), panel(stage, 1)),
    legend(stage),
    views(stage),
  );
  const aside = h("aside", {}, h("h1", {}, "wx + b"), sidebar(stage), lessonCard(stage));
  root.replaceChildren(header(stage), aside, main, dialogs(stage), notices(stage));
  stage.watch(["lesson", "view", "scene", "presenting", "offline", "sent"], () => {
    const { lesson, view, scene } = stage.parts;
    root.classList.toggle("in-lesson", lesson !== null);
    root.classList.toggle("view-open", Boolean(view?.hasCharts));
    root.classList.toggle("overlaid", view?.hasCharts === false);
    root.classList.toggle("one-panel", scene.panels === 1);
    root.classList.toggle("presenting", stage.local.presenting);
    root.classList.toggle("unanswered", stage.local.offline && stage.channel.pending.length > 0);
    root.classList.toggle("embedded", stage.address.has("embed"));
  });
  if (hadFocus) /** @type {HTMLElement} */ (root.querySelector(".language")).focus();
}
