// All of a visitor's work that the browser keeps: the document that the server last wrote
// (playground/state/saving.py), the actions since, and the records that outlast the tab.

import { token } from "../dom.js";
import { forgottenAt, markForgotten } from "../storage/forgetting.js";
import { Records } from "../storage/records.js";
import { noWork, TabStorage } from "../storage/tab.js";
import { Unsent } from "../storage/unsent.js";
import { workFiles } from "../storage/work-file.js";
import { ActionLog } from "./log.js";

export class SavedWork {
  /** @type {Saved["session"]} - outlasts a lost connection, but not a reload */
  session = {};
  #startedAt = Date.now();
  #forgotten = () => {};
  #storage;
  #address;
  /** @type {TabStorage} */
  #tab;
  #unsent;
  #report;

  /**
   * @param {HostStorage} storage
   * @param {import("./address.js").Address} address
   * @param {(unsaved: boolean) => void} report - whether the storage has refused some of the work
   */
  constructor(storage, address, report) {
    this.#storage = storage;
    this.#address = address;
    this.#report = report;
    this.#tab = new TabStorage(storage);
    this.#unsent = new Unsent(storage.shared);
    this.records = new Records(storage);
    if (this.#tab.holdsForgottenWork(address.query)) address.query = "";
    const { log, ...document } = this.#tab.recall(address.query);
    this.log = new ActionLog(log);
    this.document = document;
  }

  /**
   * The actions with which a visit begins. A new link opens on top of the work that was kept.
   * @param {boolean} presenting
   * @returns {Action[]}
   */
  opening(presenting) {
    const { query } = this.#address;
    const isNew = Boolean(query) && query !== this.document.query;
    this.document.query = query;
    /** @type {Action[]} */
    const actions = [];
    if (presenting !== this.document.presenting || (presenting && isNew))
      actions.push({ op: "present", value: presenting });
    if (isNew) actions.push({ op: "address", query, token: token() });
    return [...actions, ...this.#unsent.take()];
  }

  /** @param {{ changed: () => void, forgotten: () => void }} listeners - for what other tabs do */
  listen({ changed, forgotten }) {
    this.#forgotten = forgotten;
    this.#storage.listen({
      closing: () => this.store(),
      changed: (hidden) => {
        if (this.wasForgotten()) return;
        this.records.serverIsOutdated = true;
        if (!hidden) changed();
      },
    });
  }

  /** @param {Action} action */
  add(action) {
    const number = this.log.add(action);
    if (action.op === "present") this.document.presenting = action.value;
    if (Unsent.covers(action)) this.#unsent.store(this.log.actions);
    return number;
  }

  /** @param {Saved} saved - which includes every acknowledged action */
  async update({ root, added, dropped, essential, records, session, query }) {
    const pieces = dropped ? Object.assign(this.document.pieces, added) : added;
    for (const key of dropped ?? []) delete pieces[key];
    this.#address.query = query;
    this.document = { ...this.document, root, pieces, essential, query: this.#address.query };
    [this.session, this.log.actions] = [session, this.log.pending];
    this.store();
    const { failed } = this.records;
    await this.records.write(records);
    this.#unsent.store(this.log.actions);
    if (failed !== this.records.failed) this.store();
  }

  store() {
    if (this.wasForgotten()) return;
    const fits = this.#tab.store({ ...this.document, log: this.log.storable });
    this.#report(!fits || this.records.failed);
  }

  /** Whether another tab has forgotten the work since this one began. If so, this one now does. */
  wasForgotten() {
    const forgotten = forgottenAt(this.#storage) > this.#startedAt;
    if (forgotten) this.#clear();
    return forgotten;
  }

  /** "Forget my work", in every tab. */
  forget() {
    markForgotten(this.#storage);
    this.#clear();
  }

  #clear() {
    this.#startedAt = Math.max(Date.now(), forgottenAt(this.#storage));
    this.records.clearMemory();
    this.#tab.clear();
    const { log, ...document } = noWork();
    [this.log.actions, this.document, this.session] = [log, document, {}];
    this.#address.query = "";
    this.#forgotten();
  }

  /** All the work as files, edits made offline included. */
  async files() {
    // The keys to a room stay in this browser.
    const records = (await this.records.all()).filter(([name]) => !["room", "seat"].includes(name));
    const log = this.log.storable.map((each) => ("token" in each ? { ...each, token: "" } : each));
    return workFiles({ ...this.document, log }, records);
  }
}
