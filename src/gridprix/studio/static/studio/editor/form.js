// The draft's size, and its keys that are typed.

import { fill, html } from "../dom.js";

/**
 * @import { Child } from "../dom.js"
 * @import { Session } from "./session.js"
 * @import { Setting } from "./types.js"
 */

/** @param {string} title @param {Child} input */
export const field = (title, input) => html("label", { class: "field" }, html("span", {}, title), input);

/** @param {string[]} values @param {string} chosen @param {(value: string) => unknown} [change] */
export function menu(values, chosen, change) {
  const options = values.map((value) => html("option", { value, selected: value === chosen }, value));
  /** @type {HTMLSelectElement} */
  const select = html("select", { change: () => change?.(select.value) }, ...options);
  return select;
}

/** @param {string} title @param {boolean} checked @param {(on: boolean) => unknown} change */
export function toggle(title, checked, change) {
  /** @type {HTMLInputElement} */
  const box = html("input", { type: "checkbox", checked, change: () => change(box.checked) });
  return html("label", { class: "row switch" }, html("span", { class: "grow" }, title), box);
}

/** Returns the rules' fields, and the credits'. @param {Session} session */
export function forms(session) {
  const [rules, credits] = [html("div", { class: "fields" }), html("div", { class: "fields" })];
  /** @type {Map<string, HTMLInputElement | HTMLTextAreaElement>} */
  const inputs = new Map();
  const send = (/** @type {string} */ name, /** @type {string} */ text) => session.change("setting", { name, text });

  /** @param {string} name */
  function side(name) {
    const change = () => {
      const [height, width = height] = ["height", "width"].map((key) => inputs.get(key)?.value);
      session.change("size", { height: Math.round(Number(height)), width: Math.round(Number(width)) });
    };
    const input = html("input", { type: "number", min: 1, change });
    inputs.set(name, input);
    return input;
  }

  /** @param {Setting} setting */
  function control({ name, title, help, input: kind }) {
    if (kind === "switch") {
      const row = toggle(title, false, (on) => send(name, on ? "on" : ""));
      inputs.set(name, /** @type {HTMLInputElement} */ (row.lastChild));
      return row;
    }
    const change = () => void send(name, input.value);
    /** @type {HTMLInputElement | HTMLTextAreaElement} */
    const input = html(kind === "lines" ? "textarea" : "input", { class: kind, title: help, rows: 6, change });
    inputs.set(name, input);
    return field(title, input);
  }

  // The fields are built anew only for another genre, or typing in one would lose its place.
  let built = "";
  function show() {
    const { settings, square, height, width } = session.state;
    const names = [square, ...settings.map(({ name }) => name)].join();
    if (names !== built) {
      built = names;
      inputs.clear();
      const size = square
        ? [field("Size", side("height"))]
        : [field("Rows", side("height")), field("Columns", side("width"))];
      const own = settings.filter(({ credit }) => !credit);
      const inOrder = own.toSorted((a, b) => Number(a.input === "switch") - Number(b.input === "switch"));
      fill(rules, ...size, ...inOrder.map(control));
      fill(credits, ...settings.filter(({ credit }) => credit).map(control));
    }
    const values = { height, width, ...Object.fromEntries(settings.map(({ name, value }) => [name, value])) };
    for (const [name, value] of Object.entries(values)) {
      const input = inputs.get(name);
      if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = Boolean(value);
      else if (input && input !== document.activeElement) input.value = String(value);
    }
  }
  session.on("draft", show);
  return { rules, credits };
}
