// Runs the perturbation from nothing to its strength. It only shows: the work stays as it is.

import { h } from "../dom.js";

const [PAUSE_MS, GROWTH_MS] = [600, 2000];

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * A press anywhere ends it, so that no edit is made to points that are only on show.
 * @param {Stage} stage
 */
function replay({ channel, host }) {
  const calm = matchMedia("(prefers-reduced-motion)").matches;
  const ended = new AbortController();
  let began = Infinity;
  const stop = () => {
    ended.abort();
    channel.context.replay = null;
    channel.end();
    channel.request();
  };
  const advance = (/** @type {number} */ now) => {
    if (ended.signal.aborted) return;
    // The clock starts once the plots show strength 0, however slow the connection is.
    if (channel.idle) began = Math.min(began, now);
    const share = Math.max(0, (now - began - PAUSE_MS) / GROWTH_MS);
    if (share >= (calm ? 0.3 : 1)) return stop();
    if (share && !calm) ((channel.context.replay = share), channel.request());
    requestAnimationFrame(advance);
  };
  for (const type of ["pointerdown", "keydown", "blur"])
    host.keyboard.addEventListener(type, stop, { capture: type !== "blur", signal: ended.signal });
  channel.begin();
  channel.context.replay = 0;
  channel.request();
  requestAnimationFrame(advance);
}

/** @param {Stage} stage */
export function replayButton(stage) {
  function onclick() {
    const { start } = stage.parts.tools;
    if (start) stage.send(start);
    if (!stage.local.offline && stage.channel.context.replay === null) replay(stage);
  }
  const label = stage.word("replay");
  const traits = { "data-key": "replay", "aria-label": label, title: stage.word("replay_hint") };
  const button = h("button", { class: "replay", onclick, ...traits }, h("i"), h("span", {}, label));
  stage.watch(["lesson"], () => (button.hidden = !stage.shows("strength")));
  return button;
}
