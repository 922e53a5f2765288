// Runs the perturbation from nothing to its strength. It only shows: the work stays as it is.

import { h, write } from "../dom.js";

const [PAUSE_MS, GROWTH_MS] = [600, 2000];

/** @typedef {import("../stage.js").Stage} Stage */

const reducesMotion = () => matchMedia("(prefers-reduced-motion)").matches;

/**
 * Any input ends it, so that no edit is made to points that are only on show.
 * @param {Stage} stage
 */
function replay(stage) {
  const [{ channel, host }, calm, ended] = [stage, reducesMotion(), new AbortController()];
  let began = Infinity;
  const stop = () => {
    if (ended.signal.aborted) return;
    ended.abort();
    channel.context.replay = null;
    channel.end();
    channel.request();
    stage.set({ replaying: false });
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
  for (const type of ["pointerdown", "keydown", "wheel", "blur"])
    host.keyboard.addEventListener(type, stop, { capture: type !== "blur", signal: ended.signal });
  channel.begin();
  channel.context.replay = 0;
  channel.request();
  stage.set({ replaying: true });
  requestAnimationFrame(advance);
  return stop;
}

/**
 * A first visit, with no link and no saved work, sees the perturbation once without asking.
 * @param {Stage} stage - before its first request
 */
export function playsAtFirst(stage) {
  const [{ hints }, { document, log, records }] = [stage.host.storage, stage.work];
  const returns = hints.keys("").length > 0 || document.root || log.actions.length > 0;
  if (returns || stage.address.query || reducesMotion()) return;
  hints.set("played", "1");
  const stop = replay(stage);
  stage.whenAnswered(() => Object.keys(records.known).length > 0 && stop());
}

/**
 * With no perturbation in force, this button applies one and plays it.
 * @param {Stage} stage
 */
export function replayButton(stage) {
  function onclick() {
    const { start } = stage.parts.tools;
    if (start) stage.send(start);
    if (!stage.local.offline && !stage.local.replaying) replay(stage);
  }
  const label = h("span");
  const traits = { class: "replay", "data-key": "replay", title: stage.word("replay_hint") };
  const button = h("button", { onclick, ...traits }, h("i"), label);
  stage.watch(["lesson", "tools"], () => {
    const { lesson, tools } = stage.parts;
    button.hidden = !stage.shows("strength");
    write(label, (button.ariaLabel = stage.word(lesson || tools.inForce ? "replay" : "perturb")));
  });
  return button;
}
