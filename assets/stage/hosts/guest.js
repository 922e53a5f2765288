// A stage inside someone else's page. It leaves that page's address, storage and keys alone.

import { start } from "../main.js";
import { inMemory } from "./memory.js";

/**
 * @param {HTMLElement} root
 * @param {Pick<Host, "post" | "loadPlotly"> & { search?: string }} given
 * @returns {(reply: Reply) => void}
 */
export function mount(root, { post, loadPlotly, search }) {
  root.classList.add("guest");
  // A drag prevents the usual change of focus, and keys would then go to the outer page.
  root.tabIndex = -1;
  root.addEventListener("pointerdown", () => {
    if (!root.matches(":focus-within")) root.focus({ preventScroll: true });
  });
  return start(root, { ...inMemory(search), post, loadPlotly, startEngine: null, keyboard: root });
}
