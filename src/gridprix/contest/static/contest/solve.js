// One puzzle of a running round, on screen: the player with no help, and a button that sends the key.

import { causeOf } from "../studio/calls.js";
import { fill, html, pageData } from "../studio/dom.js";
import { icon, linkButton } from "../studio/icons.js";
import { clockFace } from "../studio/player/clock.js";
import { Desk, masthead } from "../studio/player/desk.js";
import { Outbox } from "./outbox.js";

/** @import { Marks, Verdict } from "../studio/player/types.js" */

// A thousand players' every stroke would crowd out their answers.
const READ_EVERY_MS = 5000;

const { title, view, roundUrl, stateUrl, answerUrls, state, store } = pageData();
const number = String(view.number);
const token = document.querySelector("meta[name=token]")?.getAttribute("content") ?? "";
const outbox = new Outbox({ state, stateUrl, answerUrls, store, token, changed: show });
let read = { marks: "{}", key: view.labels.map(() => ""), at: 0 };
let trouble = "";

/** @param {string} marks @returns {Promise<Verdict>} */
async function readKey(marks) {
  if (marks === read.marks) return read;
  const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=(\w+)/)?.[1] ?? token };
  const response = await fetch("key/", { method: "POST", body: marks, headers }).catch(() => null);
  if (response?.status === 403) throw new Error("You are signed out, or solving on screen has ended.");
  if (!response?.ok) throw new Error("The key could not be read from your grid. Check your connection.");
  read = { marks, key: (await response.json()).key, at: Date.now() };
  return read;
}

let due = 0;
/** Of the questions asked within one pause, only the last is answered. @param {Marks} marks @returns {Promise<Verdict>} */
function judge(marks) {
  const asked = JSON.stringify(marks);
  clearTimeout(due);
  return new Promise((resolve) => {
    due = setTimeout(() => resolve(readKey(asked)), asked === read.marks ? 0 : read.at + READ_EVERY_MS - Date.now());
  });
}

async function send() {
  try {
    const { key } = await readKey(JSON.stringify(desk.sheet.all("mark")));
    trouble = key.every((line) => line && !line.includes("·")) ? "" : "The marked lines are not finished.";
    if (!trouble) outbox.queue(number, key);
    desk.advice.judge();
  } catch (error) {
    trouble = causeOf(error);
  }
  show();
}

function show() {
  const { words, tone } = outbox.status(number);
  const sent = outbox.latest(number)?.lines ?? [];
  const warning = outbox.notice || (trouble && `Not sent. ${trouble}`);
  const text = warning ? `⚠ ${warning}` : sent.some(Boolean) ? `${words}: ${sent.join(", ")}` : words;
  if (status.textContent !== text) fill(status, text);
  status.className = `small sent ${warning || tone === "waiting" ? "warning" : tone}`;
  fill(timer, clockFace(outbox.left));
  button.disabled = !outbox.state.running;
  document.body.classList.toggle("paused", !outbox.state.running);
}

const timer = html("output", { role: "timer", "aria-live": "off" });
const status = html("output", { id: "sent" });
const button = html("button", { class: "primary", click: send }, icon("send"), "Send the key");
const desk = new Desk(
  view,
  { judge },
  {
    file: `${store} marks ${number} ${view.id}`,
    signal: new AbortController().signal,
    underKey: html("div", { class: "row" }, button, status),
  },
);
desk.sheet.addEventListener("change", () => {
  trouble = "";
});
const numbers = Object.keys(answerUrls);
const [before, after] = [-1, 1].map((step) => numbers[numbers.indexOf(number) + step]);
fill(
  document.body,
  html(
    "header",
    { class: "bar" },
    masthead(title, view, { href: roundUrl, title: "All answers" }),
    before && linkButton("back", "Previous puzzle", `../${before}/`),
    after && linkButton("next", "Next puzzle", `../${after}/`),
    timer,
  ),
  desk.element,
);
addEventListener("beforeunload", (event) => outbox.waiting && event.preventDefault());
setInterval(show, 500);
outbox.start();
show();
