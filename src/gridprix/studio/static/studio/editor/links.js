// The draft as links to other sites.

import { call, causeOf } from "../calls.js";
import { fill, html } from "../dom.js";
import { toggle } from "./form.js";
import { sentence } from "./session.js";

/** @typedef {{title: string, text: string, remark: string}} Link */

export function linkList() {
  const list = html("div", { class: "stack links" });
  let asked = 0;
  async function show(/** @type {boolean} */ answerCheck) {
    const turn = ++asked;
    fill(list); // A link with the answer in it must never pass for one without.
    const rows = await call("/links", { answerCheck }).then(
      (/** @type {{links: Link[]}} */ { links }) => links.map(row),
      (error) => [html("p", { class: "muted" }, sentence(causeOf(error)))],
    );
    if (turn === asked) fill(list, ...rows);
  }
  show(false);
  const check = toggle("With an answer check, which anybody can decode", false, show);
  return html("div", { class: "stack" }, html("h3", {}, "Links"), check, list);
}

/** @param {Link} link */
function row({ title, text, remark }) {
  const input = html("input", { class: "grow", readonly: true, value: text, "aria-label": `${title} link` });
  const click = async () => {
    input.select();
    await navigator.clipboard.writeText(text);
    fill(copy, "Copied");
  };
  const copy = html("button", { click }, "Copy");
  const note = remark && html("p", { class: "small muted" }, text ? remark : remark.replace(/; Penpa.*/, "."));
  return html(
    "div",
    {},
    html("div", { class: "row" }, html("b", {}, title), ...(text ? [input, copy] : [note])),
    text && note,
  );
}
