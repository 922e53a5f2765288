// Two engines may answer, and each sends only what differs from its own last reply. This merges
// them: the stage gets what differs from its picture, and never an older picture than it shows.

/** @returns {Said} */
const nothing = () => ({ parts: {}, blocks: {} });

export class Display {
  /** The last action in the picture while the browser's engine is ahead of the server, or else 0. */
  ahead = 0;
  #said = { server: nothing(), browser: nothing() };
  #shown = nothing();

  /** All that the server has said. */
  get served() {
    return this.#said.server.parts;
  }

  /**
   * @param {Reply} reply
   * @param {boolean} unheard - whether there are actions that it does not include
   * @returns {Reply}
   */
  fromServer(reply, unheard) {
    const said = this.#note("server", reply);
    const fitting = this.served.story?.stale && reply.ack === this.ahead;
    if (this.ahead && ((unheard && reply.ack < this.ahead) || fitting))
      return { ...reply, ...nothing(), ack: this.ahead };
    return { ...reply, ...this.#news(said, 0) };
  }

  /**
   * @param {Reply} reply
   * @param {number} acknowledged - by the server
   * @returns {Reply | undefined}
   */
  fromBrowser(reply, acknowledged) {
    const said = this.#note("browser", reply);
    const { room, classwork } = this.served; // only the server knows of rooms
    Object.assign(said.parts, { room, classwork });
    if (reply.ack <= Math.max(acknowledged, this.ahead)) return undefined;
    return { ...reply, ...this.#news(this.#withLastReport(said), reply.ack) };
  }

  /**
   * A view that is too slow for a gesture keeps what it shows, dimmed.
   * @param {Said} said
   * @returns {Said}
   */
  #withLastReport({ parts, blocks }) {
    const { view, report } = /** @type {Partial<Parts>} */ (this.#shown.parts);
    if (!parts.view?.stale || !view) return { parts, blocks };
    const isDimmed = view.stale && view.outdated && view.progress === null;
    const dimmed = isDimmed ? view : { ...view, stale: true, outdated: true, progress: null };
    return { parts: { ...parts, view: dimmed, report }, blocks };
  }

  /** @type {(engine: "server" | "browser", reply: Reply) => Said} */
  #note(engine, { parts, blocks }) {
    const said = this.#said[engine];
    Object.assign(said.parts, parts);
    Object.assign(said.blocks, blocks);
    return said;
  }

  /** @type {(said: Said, ahead: number) => Said} */
  #news(said, ahead) {
    const handedOver = !ahead !== !this.ahead;
    this.ahead = ahead;
    /** @type {<T extends Record<string, unknown>>(theirs: T, shown: T) => T} */
    const changes = (theirs, shown) => {
      const changed = Object.entries(theirs).filter(([key, value]) => value !== shown[key]);
      const news = changed.filter(
        ([key, value]) => !handedOver || JSON.stringify(value) !== JSON.stringify(shown[key]),
      );
      Object.assign(shown, theirs);
      return /** @type {typeof theirs} */ (Object.fromEntries(news));
    };
    const { parts, blocks } = this.#shown;
    return { parts: changes(said.parts, parts), blocks: changes(said.blocks, blocks) };
  }
}
