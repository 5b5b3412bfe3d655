// Controls that stay in place while the draft changes under them.

import { fill, html } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** @param {string} label @param {() => unknown} click */
export const button = (label, click) => html("button", { click }, label);

/**
 * Like `fill`, but children that look the same stay, with their old listeners.
 * A button that is replaced loses the focus, and a click that had begun on it.
 * @param {Element} parent @param {Child[]} children
 */
export function renew(parent, ...children) {
  const wanted = [...fill(document.createElement("div"), ...children).childNodes];
  for (const old of [...parent.childNodes].slice(wanted.length)) old.remove();
  for (const [n, child] of wanted.entries()) {
    const old = parent.childNodes[n];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  }
}
