// The engine's parts, the values that only the browser knows, and who watches each of them.

export class Store {
  parts = /** @type {Parts} */ ({});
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
    wide: false,
    compact: false,
    slide: false,
    presenting: false,
    zoom: 1,
    landscape: false,
    drawer: "",
    tray: "",
    tuning: false,
    moreData: false,
    typing: false,
    chart: 0,
    replaying: false,
    gesture: undefined,
    folded: false,
    large: 0,
    enlarged: null,
    pagesBefore: 0,
    pagesLeft: 0,
    dragged: false,
    answered: -1,
    offline: false,
    unsaved: false,
    pointer: null,
    probed: null,
    reading: null,
    notice: null,
    spoken: "",
    colours: {},
  };
  /** @type {{ keys: Watched[], run: () => void }[]} */
  #watchers = [];

  /**
   * Runs now, and whenever one of the named parts or local values changes.
   * @param {Watched[]} keys
   * @param {() => void} run
   */
  watch(keys, run) {
    this.#watchers.push({ keys, run });
    run();
  }

  /** Called before the page is built again. */
  dropWatchers() {
    this.#watchers = [];
  }

  /** @param {Partial<Local>} changes */
  set(changes) {
    const keys = /** @type {(keyof Local)[]} */ (Object.keys(changes));
    const changed = keys.filter((key) => changes[key] !== this.local[key]);
    Object.assign(this.local, changes);
    this.notify(changed);
  }

  /** @param {string[]} changed */
  notify(changed) {
    for (const { keys, run } of this.#watchers)
      if (keys.some((key) => changed.includes(key))) run();
  }
}
