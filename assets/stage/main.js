// Starts a stage in an element, and builds its page.

import { dialogs } from "./dialogs/dialogs.js";
import { download } from "./dom.js";
import { shortcuts } from "./input/shortcuts.js";
import { page } from "./layout/page.js";
import { Stage } from "./stage.js";
import { followColours, languageFor, roomOf, zoomOf } from "./ui/surroundings.js";
import { playsAtFirst } from "./ui/replay.js";
import { notices } from "./ui/notices.js";

/**
 * @param {HTMLElement} root
 * @param {Host} host
 * @returns {(reply: Reply | null) => void} for the host to call with each reply; null is a nudge
 */
export function start(root, host) {
  root.classList.add("wxb");
  root.dataset.testid = "stage";
  const stage = new Stage(host, { root, download, build: () => build(stage) });
  stage.channel.context.language = languageFor(stage.address.get("lang"));
  followColours(root, (colours) => stage.set({ colours }));
  new ResizeObserver(() => fitRoom(stage)).observe(root);
  fitRoom(stage);
  const opening = stage.work.opening(stage.local.slide);
  if (!opening.length) playsAtFirst(stage);
  for (const action of opening) stage.channel.send(action);
  const { channel, work } = stage;
  const { root: kept } = work.document;
  const isKnown =
    !kept || kept.includes('"pristine":true') || opening.some(({ op }) => op === "address");
  host
    .firstPicture?.(isKnown ? stage.address.query : null, channel.context.language)
    .then((picture) => picture && channel.preview(picture));
  shortcuts(stage);
  return (reply) => (reply ? channel.receive(reply) : channel.nudge());
}

/**
 * A presentation is a slide only where there is room. On a phone it is an ordinary lesson.
 * @param {Stage} stage
 */
function fitRoom(stage) {
  const room = roomOf(stage.root);
  const slide = stage.local.presenting && room.wide;
  if (slide !== stage.local.slide) {
    stage.dropWatchers();
    stage.set({ ...room, slide, drawer: "", enlarged: null, pagesBefore: 0, pagesLeft: 0 });
    stage.channel.end(); // the element that held the gesture is gone
    if (stage.parts.words) build(stage);
  }
  stage.set({ ...room, zoom: zoomOf(stage.root) });
}

/** @param {Stage} stage */
function build(stage) {
  const { root } = stage;
  stage.dropWatchers();
  stage.turn = (by) => stage.send({ op: "page", by });
  root.lang = stage.parts.words.language === "zh" ? "zh-Hans" : "en";
  const focused = /** @type {HTMLElement | null} */ (root.querySelector(":focus"))?.dataset.key;
  stage.watch(["offline", "sent", "plot", "status0", "status1"], () => {
    const { unshown, isPreview } = stage.channel;
    const edited = unshown.some(({ op }) => op !== "select");
    root.classList.toggle("unanswered", (stage.local.offline || isPreview) && edited);
  });
  root.replaceChildren(page(stage), dialogs(stage), notices(stage));
  /** @type {HTMLElement | null} */ (root.querySelector(`button[data-key="${focused}"]`))?.focus();
  publishHandles(stage);
  stage.watch(["presenting"], () => fitRoom(stage));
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
    dataset.idle = String(channel.idle && channel.context.replay === null);
    dataset.engine = channel.engine;
  });
}
