// Plays the film of a training run. All its frames are here, so nothing waits for the server.

import { h } from "../dom.js";

const FRAME_MS = { fastest: 45, slowest: 700 };
const WHOLE_MS = 7000;

/**
 * @param {import("../stage.js").Stage} stage
 * @param {HTMLElement} charts - a column of them for each panel, on which dots mark the step
 */
export function player(stage, charts) {
  let [timer, last] = [0, 0];
  const go = (/** @type {number} */ frame) =>
    stage.set({ frame: Math.max(0, Math.min(last, frame)) });
  const play = h("button", {
    class: "play",
    "data-testid": "play",
    onclick: () => (timer ? pause() : start()),
  });

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = stage.word("play");
    stage.set({ playing: false });
  }

  function start() {
    if (stage.local.frame === last) go(0);
    play.textContent = stage.word("pause");
    stage.local.playing = true;
    const interval = Math.max(FRAME_MS.fastest, Math.min(FRAME_MS.slowest, WHOLE_MS / last));
    timer = setInterval(
      () => (stage.local.frame < last && play.isConnected ? go(stage.local.frame + 1) : pause()),
      interval,
    );
  }

  /** @type {(key: string, sign: string, by: number) => HTMLElement} */
  const stepper = (key, sign, by) =>
    h(
      "button",
      {
        "aria-label": stage.word(key),
        title: stage.word(key),
        "data-testid": key,
        onclick: () => (pause(), go(stage.local.frame + by)),
      },
      sign,
    );
  const timeline = h("input", {
    type: "range",
    min: "0",
    "aria-label": stage.word("timeline"),
    "data-testid": "timeline",
  });
  timeline.addEventListener("input", () => (pause(), go(timeline.valueAsNumber)));
  const element = h(
    "div",
    { class: "player" },
    play,
    stepper("step_back", "‹", -1),
    stepper("step_on", "›", 1),
    timeline,
  );

  let edition = -1;
  stage.watch(["report", "view"], () => {
    const film = stage.parts.report?.film;
    element.hidden = !film;
    last = Math.max(0, ...(film?.reels ?? []).map((reel) => (reel ? reel.frames.length - 1 : 0)));
    timeline.max = String(last);
    if (stage.parts.view?.edition === edition) return;
    edition = stage.parts.view?.edition ?? -1;
    const waited = stage.local.playing && !timer; // for the film to arrive
    pause();
    go(film?.restsAtEnd ? last : 0);
    stage.set({ playing: waited });
  });
  stage.watch(["playing", "report"], () => {
    if (stage.local.playing && !timer && last > 0) start();
    else if (!stage.local.playing && timer) pause();
  });
  stage.watch(["report", "frame"], () => {
    timeline.value = String(stage.local.frame);
    placeDots(charts, stage.parts.report?.film, stage.local.frame);
  });
  return element;
}

/**
 * @param {HTMLElement} charts
 * @param {Film | null | undefined} film
 * @param {number} frame
 */
function placeDots(charts, film, frame) {
  film?.reels.forEach((reel, side) => {
    if (film.restsAtEnd) return; // its charts are not about the training
    const { l, r, t, b } = film.margin;
    charts.children[side].querySelectorAll(".chart").forEach((chart, index) => {
      const [x, y] = reel?.cursors[index][Math.min(frame, reel.frames.length - 1)] ?? [-1, -1];
      const dot = /** @type {HTMLElement} */ (
        chart.querySelector(".dot") ?? chart.appendChild(h("i", { class: "dot" }))
      );
      dot.hidden = Math.min(x, y) < 0 || Math.max(x, y) > 1;
      dot.style.left = `calc(${x} * 100% + ${l - x * (l + r)}px * var(--zoom))`;
      dot.style.top = `calc(${1 - y} * 100% + ${t - (1 - y) * (t + b)}px * var(--zoom))`;
    });
  });
}
