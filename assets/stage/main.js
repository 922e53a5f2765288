// Puts the page together, in the layout that suits the screen.

import { dialogs } from "./dialogs/dialogs.js";
import { download } from "./dom.js";
import { shortcuts } from "./input/shortcuts.js";
import { desk } from "./layouts/desk.js";
import { phone } from "./layouts/phone.js";
import { projector } from "./layouts/projector.js";
import { Stage } from "./stage.js";
import { followColours, languageFor, layoutFor, proportions } from "./ui/surroundings.js";
import { notices } from "./ui/notices.js";

const LAYOUTS = { desk, phone, projector };

/**
 * @param {HTMLElement} root
 * @param {Host} host
 * @returns {(reply: Reply) => void} for the host to call with each reply
 */
export function start(root, host) {
  root.classList.add("wxb");
  root.dataset.testid = "stage";
  const stage = new Stage(host, { root, download, build: () => build(stage) });
  stage.channel.context.language = languageFor(stage.address.get("lang"));
  followColours(root, (colours) => stage.set({ colours }));
  addEventListener("resize", () => fitScreen(stage));
  fitScreen(stage);
  for (const action of stage.work.opening(stage.local.layout === "projector"))
    stage.channel.send(action);
  shortcuts(stage);
  return (reply) => stage.channel.receive(reply);
}

/** @param {Stage} stage */
function fitScreen(stage) {
  const [{ root, local }, layout] = [stage, layoutFor(stage.local.presenting)];
  root.classList.remove(local.layout);
  root.classList.add(layout);
  const { zoom, landscape } = proportions(root);
  if (layout !== local.layout) {
    stage.dropWatchers();
    stage.turn = (by) => stage.send({ op: "page", by });
    stage.set({ layout, zoom, drawer: "", large: 0, enlarged: null, pagesBefore: 0, pagesLeft: 0 });
    stage.channel.end(); // the element that held the gesture is gone
    if (stage.parts.words) build(stage);
  }
  stage.set({ zoom, landscape });
}

/** @param {Stage} stage */
function build(stage) {
  const { root } = stage;
  stage.dropWatchers();
  root.lang = stage.parts.words.language === "zh" ? "zh-Hans" : "en";
  const focused = /** @type {HTMLElement | null} */ (root.querySelector(":focus"))?.dataset.key;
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
  publishHandles(stage);
  stage.watch(["presenting"], () => fitScreen(stage));
}

/**
 * The data attributes that browser tests and benchmarks wait on.
 * @param {Stage} stage
 */
function publishHandles(stage) {
  const { dataset } = stage.root;
  stage.watch(["traffic", "sent"], () => {
    const { parts, local, channel } = stage;
    if (!parts.story.stale) dataset.count = String(parts.status0.count);
    if (local.answered >= 0 && dataset.answered !== String(local.answered)) {
      dataset.answered = String(local.answered);
      dataset.painted = String(Number(dataset.painted ?? 0) + 1);
    }
    dataset.idle = String(channel.idle);
    dataset.engine = channel.engine;
  });
}
