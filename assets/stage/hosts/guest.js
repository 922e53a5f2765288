// A stage inside someone else's page. It leaves that page's address, storage and keys alone.

import { start } from "../main.js";
import { inMemory } from "./memory.js";
import { plotlyLoader } from "./page.js";

/**
 * @param {HTMLElement} root
 * @param {{ post: Host["post"], plotlyScript: () => Promise<string>, search?: string }} given
 */
export function mount(root, { post, plotlyScript, search }) {
  root.classList.add("guest");
  // A drag prevents the usual change of focus, and keys would then go to the outer page.
  root.tabIndex = -1;
  root.addEventListener("pointerdown", () => {
    if (!root.matches(":focus-within")) root.focus({ preventScroll: true });
  });
  const { address, storage } = inMemory(search);
  storage.hints.set("played", "1"); // the scene is the host's, and has no perturbation to play
  let refresh = () => {};
  storage.listen = ({ changed }) => (refresh = () => changed(false));
  const loadPlotly = plotlyLoader(plotlyScript);
  const host = { address, storage, post, loadPlotly, startEngine: null, keyboard: root };
  const receive = start(root, { ...host, silence: "busy" });
  return {
    receive: (/** @type {string} */ reply) => receive(JSON.parse(reply)),
    /** Asks for the page again, after the work was changed elsewhere. */
    refresh: () => refresh(),
  };
}
