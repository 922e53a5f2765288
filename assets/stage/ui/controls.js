// Draws the controls that playground/wire/controls.py describes.

import { h, write } from "../dom.js";

const TYPING_MS = 600;

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {{ element: HTMLElement, show: Show, follow?: Show }} Widget */
/** @typedef {(control: Control) => void} Show */
/** @typedef {(control: Control, send: (value?: unknown) => void, stage: Stage) => Widget} Maker */

/** @type {Maker} */
function button(_, send) {
  const element = h("button", { onclick: () => send() });
  return {
    element,
    show({ label, disabled }) {
      write(element, label);
      element.disabled = Boolean(disabled);
    },
  };
}

/** @type {Maker} */
function toggle({ label }, send) {
  const box = h("input", {
    type: "checkbox",
    onchange: () => send(box.checked),
  });
  return {
    element: h("label", {}, box, label),
    show: ({ checked = false }) => (box.checked = checked),
  };
}

/** @type {Maker} */
function select({ label }, send) {
  let listed = "";
  const menu = h("select", { "aria-label": label, onchange: () => send(menu.value) });
  return {
    element: h("label", {}, h("span", {}, label), menu),
    show({ value = "", prompt, options = [], groups = [] }) {
      const entries = value || !prompt ? options : [["", prompt], ...options];
      if (listed !== (listed = JSON.stringify(entries))) {
        const made = entries.map(([name, text]) =>
          Object.assign(new Option(text, name), { disabled: !name && Boolean(prompt) }),
        );
        const grouped = [...new Set(groups)].map((label) =>
          h("optgroup", { label }, ...made.filter((_, at) => groups[at] === label)),
        );
        menu.replaceChildren(...(grouped.length ? grouped : made));
      }
      menu.value = value;
    },
  };
}

/**
 * A box that shows the value in force, except while another is being typed.
 * @param {string} label
 * @param {(value: string) => void} send
 */
export function field(label, send) {
  let inForce = "";
  const show = (value = inForce) => {
    input.value = inForce = value;
    delete input.dataset.typing;
  };
  const input = h("input", {
    type: "text",
    "aria-label": label,
    spellcheck: "false",
    oninput: () => (input.dataset.typing = "true"),
    onchange: () => (delete input.dataset.typing, send(input.value)),
    onblur: () => input.dataset.typing && show(),
    onkeydown(/** @type {KeyboardEvent} */ event) {
      // The browser's own undo would go on into values that were in force long ago.
      const undoes = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
      if (!input.dataset.typing || !(undoes || event.key === "Escape")) return;
      event.preventDefault();
      event.stopPropagation();
      show();
    },
  });
  return {
    input,
    show: (/** @type {string} */ value) => (input.dataset.typing ? (inForce = value) : show(value)),
  };
}

/** @type {Maker} */
function text({ label }, send) {
  const typed = field(label, send);
  return {
    element: h("label", {}, h("span", {}, label), typed.input),
    show: ({ value = "" }) => typed.show(value),
  };
}

/** @type {Maker} */
function slider({ label, stops = [], reading }, send, { channel }) {
  const [typed, remarks, output] = [field(label, send), h("small"), h("output")];
  output.ariaLive = "off";
  const range = h("input", {
    type: "range",
    min: "0",
    max: String(stops.length - 1),
    "aria-label": label,
    onpointerdown() {
      channel.begin();
      const released = new AbortController();
      for (const type of ["pointerup", "pointercancel"]) {
        addEventListener(type, () => (released.abort(), channel.end()), {
          signal: released.signal,
        });
      }
    },
    oninput() {
      typed.show((range.ariaValueText = stops[range.valueAsNumber]));
      send(typed.input.value);
    },
  });
  return {
    element: h("div", {}, h("span", {}, label, remarks), range, reading ? output : typed.input),
    show({ index, value = "", reading: said }) {
      range.value = String(index);
      range.ariaValueText = said ?? value;
      typed.show(value);
    },
    follow(latest) {
      write(remarks, latest.remark ?? "");
      write(output, latest.reading ?? "");
    },
  };
}

/**
 * A text box. Its text is sent while it is typed, so that closing a dialog loses none.
 * @type {Maker}
 */
function prose({ label, limit = Infinity, lines = 1 }, send, stage) {
  let [timer, inForce, sent] = [0, /** @type {string | null} */ (null), ""];
  let typing = new AbortController();
  const over = () => box.value.length > limit;
  const flush = () => {
    typing.abort();
    typing = new AbortController();
    clearTimeout(timer);
    if (timer && !over()) send((sent = box.value));
    timer = 0;
  };
  const warning = h("small", { class: "problem", role: "alert" });
  const box = h("textarea", {
    rows: String(lines),
    style: `--lines: ${lines}`,
    onblur: flush,
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (lines === 1 && event.key === "Enter" && !event.isComposing)
        (event.preventDefault(), flush());
    },
    oninput() {
      clearTimeout(timer);
      timer = setTimeout(flush, TYPING_MS);
      // Safari's buttons take no focus, and a tab can be closed at any moment.
      for (const type of ["pointerdown", "pagehide", "visibilitychange"])
        addEventListener(type, flush, { capture: true, signal: typing.signal });
      write(warning, over() ? stage.word("too_long", { count: box.value.length, limit }) : "");
    },
  });
  return {
    element: h("label", {}, h("span", {}, label), box, warning),
    show({ value = "", prompt = "", remark = "" }) {
      box.placeholder = prompt;
      if (timer || over()) return;
      write(warning, remark);
      // The server's copy of our own text may lack blank lines, and must not replace what is being
      // typed. Any other new value comes from an undo or another tab, and must be shown.
      const tidied = value.replace(/\s/g, "") === sent.replace(/\s/g, "") && sent === box.value;
      const isNews = inForce !== (inForce = value) && !tidied;
      if (box.value !== value && (isNews || box !== document.activeElement)) box.value = value;
    },
  };
}

const MAKERS = { button, toggle, select, text, slider, prose };

/**
 * Until its own action is answered, a control keeps the value that the user gave it.
 * @param {Stage} stage
 * @param {Control} control
 * @returns {Widget}
 */
function make(stage, control) {
  let underWay = 0;
  const sync = () => underWay === 0 && widget.show(control);
  const send = (/** @type {unknown} */ value) => {
    underWay++;
    stage.send(
      value === undefined ? control.send : /** @type {Action} */ ({ ...control.send, value }),
      () => (underWay--, sync()),
    );
  };
  const widget = MAKERS[control.kind](control, send, stage);
  widget.element.classList.add("control", control.kind);
  widget.element.dataset.key = control.key;
  if (control.hint) widget.element.title = control.hint;
  return {
    element: widget.element,
    show(latest) {
      control = latest;
      widget.follow?.(latest);
      sync();
    },
  };
}

/**
 * A row whose controls stay in place from one reply to the next, so that a slider can be dragged.
 * @param {Stage} stage
 * @param {string} className
 */
export function controlRow(stage, className = "") {
  const element = h("div", { class: `controls ${className}` });
  /** @type {Map<string, Widget>} */
  let widgets = new Map();
  /** @param {Control[]} controls */
  function update(controls) {
    const earlier = widgets;
    widgets = new Map();
    for (const control of controls) {
      const { kind, key, label, stops, send } = control;
      const shape = JSON.stringify([kind, key, kind === "button" || [label, send], stops]);
      const widget = earlier.get(shape) ?? make(stage, control);
      widgets.set(shape, widget);
      widget.show(control);
    }
    for (const [shape, widget] of earlier) if (!widgets.has(shape)) widget.element.remove();
    [...widgets.values()].forEach((widget, index) => {
      const there = element.children[index] ?? null;
      if (there !== widget.element) element.insertBefore(widget.element, there);
    });
  }
  return { element, update };
}
