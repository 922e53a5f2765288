// A stage with no page, joined to Python's engine by a line that a test can break.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setImmediate } from "node:timers/promises";

import { inMemory } from "../../assets/stage/hosts/memory.js";
import { Stage } from "../../assets/stage/stage.js";

Object.assign(globalThis, { requestAnimationFrame: () => 1, cancelAnimationFrame() {} });

const python = spawn(".venv/bin/python", ["-m", "tests.stage.engine"], {
  stdio: ["pipe", "pipe", "inherit"],
});
const replies = createInterface(python.stdout);
after(() => python.stdin.end());

async function answer(server, request) {
  python.stdin.write(`${server} ${request}\n`);
  return JSON.parse((await once(replies, "line"))[0]);
}

export class Tab {
  outbox = [];
  posted = [];

  static async open(kept = inMemory()) {
    const tab = new Tab();
    const post = (request) => (tab.outbox.push(request), tab.posted.push(JSON.parse(request)));
    const listen = (listeners) => Object.assign(tab, listeners);
    tab.host = { ...kept, storage: { ...kept.storage, listen }, post, startEngine: null };
    tab.stage = new Stage(tab.host, { build() {} });
    for (const action of tab.stage.work.opening(false)) tab.stage.channel.send(action);
    await tab.replaceServer();
    return tab;
  }

  reload() {
    this.closing();
    return Tab.open({ ...this.host, storage: { ...this.host.storage, arrival: "reload" } });
  }

  /** Another tab of the same browser. */
  sibling() {
    const { address, storage } = inMemory();
    return Tab.open({ address, storage: { ...this.host.storage, tab: storage.tab } });
  }

  async replaceServer() {
    [this.server, this.outbox] = [Math.random(), []];
    this.stage.channel.receive(await answer(this.server, ""));
    await this.settle();
  }

  /** Carries the oldest request to the server, and returns its reply undelivered. */
  async carry() {
    await setImmediate();
    return this.outbox.length ? answer(this.server, this.outbox.shift()) : null;
  }

  async settle() {
    for (let reply; (reply = await this.carry());) this.stage.channel.receive(reply);
  }

  async do(...actions) {
    for (const action of actions) this.stage.send(action);
    await this.settle();
  }

  /** The number of points that the engine has fitted. */
  get count() {
    return this.stage.parts.status0.count;
  }
}
