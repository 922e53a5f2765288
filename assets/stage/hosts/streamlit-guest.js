// A stage among a user's own Streamlit elements. Its other half is playground/hosts/guest.py.

import { framed } from "./frame.js";

/**
 * @typedef {object} Component
 * @property {Record<"stageUrl" | "plotlyUrl" | "search" | "reply", string> & Record<"height" | "edition", number>} data
 * @property {(HTMLElement | ShadowRoot) & { wxb?: Mounted }} parentElement
 * @property {(key: string, value: string) => void} setStateValue
 */
/** @typedef {{ latest: Component, frame: ReturnType<typeof framed> }} Mounted */

/**
 * Streamlit calls this again with every reply, and may run this module again too.
 * @param {Component} component
 */
export function mount(component) {
  const { data, parentElement: parent } = component;
  if (parent.wxb) {
    const { latest, frame } = parent.wxb;
    parent.wxb.latest = component;
    frame.followTheme();
    frame.receive(data.reply);
    if (data.edition !== latest.data.edition) frame.refresh();
    return;
  }
  const urls = { stage: data.stageUrl, plotly: data.plotlyUrl };
  /** @type {Mounted} */
  const mounted = {
    latest: component,
    frame: framed(parent, {
      ...data,
      script: async (name) => new URL(urls[name], location.href).href,
      post: (request) =>
        request
          ? mounted.latest.setStateValue("request", request)
          : mounted.frame.receive(mounted.latest.data.reply),
    }),
  };
  parent.wxb = mounted;
}
