// What the pieces of the page talk to. It sends their actions, and tells them of each reply.

import { ONLY_LOOKS } from "./constants.js";
import { Drawing } from "./state/points.js";
import { Store } from "./state/store.js";
import { Address } from "./wire/address.js";
import { Channel } from "./wire/channel.js";
import { canBeDrawn, steps } from "./wire/foresight.js";
import { SavedWork } from "./wire/saved-work.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {() => void} build - when the first words arrive, and when their language changes
 * @property {(name: string, content: Blob) => void} download
 */

export class Stage extends Store {
  /** Starts the ids of this stage's elements, as a page may hold several stages. */
  id = `wxb-${Math.random().toString(36).slice(2)}`;
  /** @type {(by: 1 | -1) => void} - turns a page of a lesson or a slide; set when the page is built */
  turn = () => {};
  #drawing = new Drawing();
  /** @type {{ n: number, run: () => void }[]} */
  #waiting = [];
  #frame = 0;
  #page;

  /**
   * @param {Host} host
   * @param {Page} page
   */
  constructor(host, page) {
    super();
    this.host = host;
    this.root = page.root;
    this.#page = page;
    this.address = new Address(host.address);
    this.work = new SavedWork(host.storage, this.address, (unsaved) => this.set({ unsaved }));
    this.channel = new Channel(this.work, {
      post: (request) => (this.notify(["traffic"]), host.post(request)),
      startEngine: host.startEngine,
      deliver: (reply) => this.#take(reply),
      connectionChanged: (offline) => this.set({ offline }),
      engineChanged: () => this.notify(["traffic"]),
    });
    this.local.presenting = this.address.has("present");
  }

  get points() {
    return this.#drawing.points;
  }

  get window() {
    return this.#drawing.window;
  }

  /** @returns {Side[]} the panels on show */
  get sides() {
    if (this.parts.scene.panels < 2) return this.parts.scene.panels ? [0] : [];
    return this.local.enlarged === null ? [0, 1] : [this.local.enlarged];
  }

  get hasClasses() {
    return this.parts.scene.task.labels.length > 1;
  }

  /** The id that the engine will give to the next new point. */
  get nextId() {
    return Math.max(this.parts.scene.nextId, (this.points.at(-1)?.id ?? -1) + 1);
  }

  /** The id of the point whose figures are shown. */
  get focus() {
    return this.local.hovered ?? this.local.selected;
  }

  /** @type {(key: string, values?: Record<string, string | number>) => string} */
  word(key, values = {}) {
    return this.parts.words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }

  /** @param {string} key - of a control; a lesson shows only those that it names */
  shows(key) {
    return this.parts.lesson?.show.includes(key) ?? true;
  }

  /** @type {(side: Side, setting: string) => boolean} */
  tunes(side, setting) {
    return this.shows(`${side ? "right" : "left"}.${setting}`);
  }

  /** @param {Partial<Local>} changes */
  set(changes) {
    super.set(changes);
    const [{ context }, place] = [this.channel, this.local.pointer ?? this.local.cursor];
    if (context.pointer === place) return;
    context.pointer = place; // the engine says what f and p are there
    if (place && !this.local.offline) this.channel.request();
    else this.set({ probed: null });
  }

  /** @param {Partial<Pick<Local, "hovered" | "selected">>} changes */
  point(changes) {
    const before = this.focus;
    this.set(changes);
    if (this.focus !== before) this.send({ op: "select", id: this.focus });
  }

  /** @param {boolean} presenting */
  present(presenting) {
    if (presenting !== this.local.presenting) this.send({ op: "present", value: presenting });
    this.address.set({ present: presenting ? "1" : null });
    this.set({ presenting });
  }

  /** @param {string} language */
  speak(language) {
    this.address.set({ lang: language });
    this.channel.context.language = language;
    this.channel.request();
  }

  async saveWork() {
    const files = await this.work.files();
    files.forEach((file, at) =>
      this.#page.download(`wx+b work${files.length > 1 ? ` ${at + 1}` : ""}.json`, file),
    );
  }

  /**
   * An edit of the points or the window is drawn at once, before any engine has answered.
   * @param {Action} action
   * @param {() => void} [acknowledged]
   */
  send(action, acknowledged) {
    const travels = action.op === "undo" || action.op === "redo";
    // Presses that show nothing would pile up, and all take effect when the connection is back.
    if (travels && this.local.offline && !this.foresees(action.op))
      return this.set({ notice: { text: this.word("needs_connection") } });
    const n = this.channel.send("base" in action ? { ...action, ...this.#link } : action);
    // A notice is about the last thing that was done, so the next action clears it.
    const { gesture } = this.channel;
    if (!ONLY_LOOKS.includes(action.op) && !(gesture && gesture === this.local.notice?.gesture))
      this.set({ notice: null });
    this.notify(["sent"]);
    if (acknowledged) this.#waiting.push({ n, run: acknowledged });
    if (travels) this.#drawing.rebuild(this.parts, this.channel.unshown);
    if (travels || this.#drawing.apply(action, this.parts.scene)) this.repaint();
  }

  /** @param {"undo" | "redo"} op - whether it can be shown without an engine */
  foresees(op) {
    const { done, undone } = steps(this.channel.unshown);
    return canBeDrawn((op === "undo" ? done : undone).at(-1));
  }

  /** @param {() => void} run - once all that was sent has been answered */
  whenAnswered(run) {
    this.#waiting.push({ n: this.channel.pending.at(-1)?.n ?? 0, run });
  }

  /** Paints on the next display frame, however slow the fit is. */
  repaint() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.notify(["plot"]);
    });
  }

  /** What a link needs that only the browser knows. */
  get #link() {
    // A class should get the language of the projector, whatever its phones are set to.
    const chosen = this.local.presenting || this.address.has("lang");
    const language = /** @type {"en" | "zh" | ""} */ (chosen ? this.parts.words.language : "");
    return { base: this.host.address.base, language };
  }

  /** @param {Reply} reply */
  #take({ parts, blocks, ack, flash: { notice, download } }) {
    const language = this.parts.words?.language;
    Object.assign(this.parts, parts);
    this.#drawing.receive(blocks);
    this.#drawing.rebuild(this.parts, this.channel.unshown);

    const replots = Object.keys(blocks).length || parts.window || parts.scene || notice;
    const changed = [...Object.keys(parts), ...(replots || this.#frame ? ["plot"] : [])];
    cancelAnimationFrame(this.#frame); // this painting serves for that frame too
    this.#frame = 0;
    const done = this.#waiting.filter(({ n }) => n <= ack);
    this.#waiting = this.#waiting.filter(({ n }) => n > ack);
    if (this.parts.words.language !== language) this.#page.build();
    this.notify(changed);
    for (const { run } of done) run();
    this.set({ probed: this.channel.probed, gesture: this.channel.gesture });
    if (!this.channel.pending.length) this.#followEngine();
    if (notice) this.set({ notice: { text: notice, gesture: this.channel.gesture } });
    if (download) this.#page.download(download.name, new Blob([download.text]));
    if (!this.parts.story.stale) this.set({ answered: ack });
    this.notify(["traffic"]);
  }

  /** Once the engine has heard every action, its selection and pen replace ours. */
  #followEngine() {
    const { selected, tools, search } = this.parts;
    if (selected === null) this.set({ selected, hovered: null });
    this.set({ label: tools.label });
    if (search?.send) this.send(search.send);
  }
}
