// The state of the page: the server's parts, what only the browser knows, and who watches each.

import { Address } from "./wire/address.js";
import { Channel } from "./wire/channel.js";
import { download } from "./dom.js";
import { followColours, languageFor, layoutFor, proportions } from "./surroundings.js";
import { DRAWN_AT_ONCE, ONLY_LOOKS } from "./wire/constants.js";
import { canBeDrawn, inForce, steps } from "./wire/foresight.js";
import { edited, unpack } from "./wire/points.js";

/**
 * @typedef {object} Host
 * @property {(request: string) => void} post
 * @property {(search: string) => void} addressChanged
 * @property {string} plotlyUrl
 * @property {(() => Worker) | null} startEngine - in this browser, if a runtime is served
 */

export class Stage {
  parts = /** @type {Parts} */ ({});
  /** @type {Point[]} */
  points = [];
  /** @type {Span} */
  window = [0, 0, 6, 6];
  /** @type {Local} */
  local = {
    tool: "move",
    label: 1,
    hovered: null,
    selected: null,
    cursor: null,
    brush: null,
    frame: 0,
    playing: false,
    layout: "desk",
    zoom: 1,
    landscape: false,
    drawer: "",
    folded: false,
    large: 0,
    enlarged: null,
    pagesBefore: 0,
    pagesLeft: 0,
    dragged: false,
    offline: false,
    unsaved: false,
    pointer: null,
    probed: null,
    reading: null,
    notice: null,
    spoken: "",
    colours: {},
  };
  /** @type {Point[][]} */
  #blocks = [];
  /** @type {{ keys: Watched[], run: () => void }[]} */
  #watchers = [];
  /** @type {{ n: number, run: () => void }[]} */
  #waiting = [];
  #frame = 0;
  #painted = { ack: -1, count: 0 };
  #build;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   * @param {() => void} build
   */
  constructor(root, host, build) {
    this.root = root;
    this.host = host;
    this.#build = build;
    this.address = new Address(host.addressChanged);
    this.channel = new Channel(
      {
        post(request) {
          root.dataset.idle = "false";
          host.post(request);
        },
        deliver: (reply) => this.#take(reply),
        connection: (offline) => this.set({ offline }),
        unsaved: (unsaved) => this.set({ unsaved }),
        startEngine: host.startEngine,
        presenting: layoutFor(this.presenting) === "projector",
        engineChanged: () => (root.dataset.engine = this.channel.engine),
      },
      this.address,
    );
    this.channel.language = languageFor(this.address.get("lang"));
    followColours(root, (colours) => this.set({ colours }));
    addEventListener("resize", () => this.#fitScreen());
    this.#fitScreen();
  }

  /**
   * Goes on in a lesson, or back. A slide has its own pages to turn first.
   * @type {(by: 1 | -1) => void}
   */
  turn = this.#turnStep;

  /** @param {1 | -1} by */
  #turnStep(by) {
    this.send({ op: "page", by });
  }

  #fitScreen() {
    const layout = layoutFor(this.presenting);
    this.root.classList.remove(this.local.layout);
    this.root.classList.add(layout);
    const { zoom, landscape } = proportions(this.root);
    if (layout !== this.local.layout) {
      this.#watchers = [];
      this.turn = this.#turnStep;
      this.set({
        layout,
        zoom,
        drawer: "",
        large: 0,
        enlarged: null,
        pagesBefore: 0,
        pagesLeft: 0,
      });
      this.channel.end(); // the element that held the gesture is gone
      if (this.parts.words) this.#build();
    }
    this.set({ zoom, landscape });
  }

  get presenting() {
    return this.address.has("present");
  }

  /**
   * @param {string} key
   * @param {Record<string, string | number>} values
   */
  word(key, values = {}) {
    return this.parts.words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }

  /**
   * A lesson shows only the controls that it needs.
   * @param {string} key
   */
  shows(key) {
    return this.parts.lesson?.show.includes(key) ?? true;
  }

  /**
   * @param {Side} side
   * @param {string} setting
   */
  tunes(side, setting) {
    return this.shows(`${side ? "right" : "left"}.${setting}`);
  }

  /**
   * Runs now, and whenever one of the named parts or local values changes.
   * @param {Watched[]} keys
   * @param {() => void} run
   */
  watch(keys, run) {
    this.#watchers.push({ keys, run });
    run();
  }

  /** @param {Partial<Local>} changes */
  set(changes) {
    const keys = /** @type {(keyof Local)[]} */ (Object.keys(changes));
    const changed = keys.filter((key) => changes[key] !== this.local[key]);
    Object.assign(this.local, changes);
    this.#notify(changed);
    if (changed.includes("pointer") || changed.includes("cursor")) this.#probe();
  }

  /** Asks what the fits say at the place that is pointed at. */
  #probe() {
    this.channel.pointer = this.local.pointer ?? this.local.cursor;
    if (this.channel.pointer && !this.local.offline) this.channel.request();
    else this.set({ probed: null });
  }

  /**
   * @param {Action} action
   * @param {() => void} [acknowledged]
   */
  send(action, acknowledged) {
    const travels = action.op === "undo" || action.op === "redo";
    // Presses that show nothing would pile up, and all take effect when the connection is back.
    if (travels && this.local.offline && !this.foresees(action.op))
      return this.set({ notice: { text: this.word("needs_connection"), gesture: undefined } });
    const n = this.channel.send(
      action.op === "share" ? { ...action, ...this.#whereabouts } : action,
    );
    // A notice is about the last thing that was done.
    const { gesture } = this.channel;
    if (!ONLY_LOOKS.includes(action.op) && !(gesture && gesture === this.local.notice?.gesture))
      this.set({ notice: null });
    this.#notify(["sent"]);
    if (acknowledged) this.#waiting.push({ n, run: acknowledged });
    if (travels) this.#layOutPoints();
    else if (DRAWN_AT_ONCE.includes(action.op)) this.#foresee(action);
    else return;
    this.repaint();
  }

  /**
   * Whether the stage can show an undo or a redo by itself.
   * @param {"undo" | "redo"} op
   */
  foresees(op) {
    const { done, undone } = steps(this.channel.unshown);
    return canBeDrawn((op === "undo" ? done : undone).at(-1));
  }

  /** @param {() => void} run - once all that was sent has been answered */
  whenAnswered(run) {
    this.#waiting.push({ n: this.channel.pending.at(-1)?.n ?? 0, run });
  }

  /** What a link needs, and only the browser knows. */
  get #whereabouts() {
    // A class should get what it sees on the projector, whatever its phones are set to.
    const chosen = this.presenting || this.address.has("lang");
    const language = /** @type {"en" | "zh" | ""} */ (chosen ? this.parts.words.language : "");
    return { base: this.address.base, language };
  }

  /** On the next display frame, however slow the fit. */
  repaint() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#notify(["plot"]);
    });
  }

  /**
   * Of the panels on show.
   * @returns {Side[]}
   */
  get sides() {
    if (this.parts.scene.panels < 2) return this.parts.scene.panels ? [0] : [];
    return this.local.enlarged === null ? [0, 1] : [this.local.enlarged];
  }

  /** Whether the points have classes, as they do only in classification. */
  get hasClasses() {
    return this.parts.scene.task.labels.length > 1;
  }

  /** The id that the server will give to the next new point. */
  get nextId() {
    return Math.max(this.parts.scene.nextId, (this.points.at(-1)?.id ?? -1) + 1);
  }

  /** The point whose figures are shown. */
  get focus() {
    return this.local.hovered ?? this.local.selected;
  }

  /** @param {Partial<Pick<Local, "hovered" | "selected">>} changes */
  point(changes) {
    const before = this.focus;
    this.set(changes);
    if (this.focus !== before) this.send({ op: "select", id: this.focus });
  }

  async saveWork() {
    const files = await this.channel.workFiles();
    files.forEach((file, at) =>
      download(`wx+b work${files.length > 1 ? ` ${at + 1}` : ""}.json`, file),
    );
  }

  /** @param {boolean} presenting */
  present(presenting) {
    if (presenting !== this.presenting) this.send({ op: "present", value: presenting });
    this.address.set({ present: presenting ? "1" : null });
    this.#fitScreen();
  }

  /** @param {string} language */
  speak(language) {
    this.address.set({ lang: language });
    this.channel.language = language;
    this.channel.request();
  }

  /** @param {Action} action */
  #foresee(action) {
    if (action.op === "look") this.window = action.window;
    else this.points = edited(this.points, action, this.parts.scene);
  }

  /** Those of the last reply, with the edits since. */
  #layOutPoints() {
    this.points = /** @type {Point[]} */ ([]).concat(
      ...this.#blocks.slice(0, this.parts.scene.blocks),
    );
    this.window = this.parts.window;
    for (const action of inForce(this.channel.unshown)) this.#foresee(action);
  }

  /** @param {Reply} reply */
  #take(reply) {
    const language = this.parts.words?.language;
    Object.assign(this.parts, reply.parts);
    const changed = Object.keys(reply.parts);
    const blocks = Object.entries(reply.blocks);
    for (const [index, block] of blocks) this.#blocks[Number(index)] = unpack(block);
    const { notice, download: file } = reply.flash;
    this.#layOutPoints();

    const replots =
      blocks.length || reply.parts.window || reply.parts.scene || notice || this.#frame;
    cancelAnimationFrame(this.#frame); // one painting serves both
    this.#frame = 0;
    const done = this.#waiting.filter(({ n }) => n <= reply.ack);
    this.#waiting = this.#waiting.filter(({ n }) => n > reply.ack);
    if (this.parts.words.language !== language) {
      this.#watchers = [];
      this.#build();
    }
    this.#notify(replots ? [...changed, "plot"] : changed);
    for (const { run } of done) run();
    this.set({ probed: this.channel.probed });
    this.#follow();
    if (notice) this.set({ notice: { text: notice, gesture: this.channel.gesture } });
    if (file) download(file.name, new Blob([file.text]));
    this.#report(reply.ack);
  }

  /** Once the server has heard everything, what it says of the selection and the pen holds. */
  #follow() {
    if (this.channel.pending.length) return;
    const { selected, tools, search } = this.parts;
    if (selected === null) this.set({ selected, hovered: null });
    this.set({ label: tools.label });
    if (search?.send) this.send(search.send);
  }

  /**
   * Handles for tests and benchmarks.
   * @param {number} ack
   */
  #report(ack) {
    const { dataset } = this.root;
    if (!this.parts.story.stale) dataset.count = String(this.parts.status0.count);
    if (!this.parts.story.stale && ack !== this.#painted.ack) {
      this.#painted = { ack, count: this.#painted.count + 1 };
      dataset.painted = String(this.#painted.count);
    }
    dataset.idle = String(this.channel.idle);
    dataset.engine = this.channel.engine;
  }

  /** @param {string[]} changed */
  #notify(changed) {
    for (const { keys, run } of this.#watchers)
      if (keys.some((key) => changed.includes(key))) run();
  }
}
