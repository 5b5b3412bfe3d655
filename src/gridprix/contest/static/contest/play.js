// The answer sheet: its fields, their status and the clock. The page works without it.

import { formatFault, plain } from "./faults.js";
import { Outbox } from "./outbox.js";

/** An element that the template always has. @param {string} selector @param {ParentNode} [within] */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));
/** @param {HTMLFormElement} form */
const fields = (form) => [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name=line]"))];
/** @param {HTMLFormElement} form */
const numberOf = (form) => form.dataset.puzzle ?? "";

const root = find("#play");
const forms = [.../** @type {NodeListOf<HTMLFormElement>} */ (root.querySelectorAll("[data-puzzle]"))];
// Where a wrong answer costs points, nothing is sent unless the player says so.
const automatic = root.dataset.grading !== "instant";
/** @type {Set<HTMLFormElement>} Those with typing that is not yet sent. */
const edited = new Set();
const outbox = new Outbox({
  state: JSON.parse(find("#state").textContent),
  stateUrl: root.dataset.state ?? "",
  answerUrls: Object.fromEntries(forms.map((form) => [numberOf(form), form.action])),
  store: root.dataset.store ?? "",
  token: find("[name=csrfmiddlewaretoken]", root).getAttribute("value") ?? "",
  changed: show,
});

/** An answer is sent whatever its faults. @param {HTMLFormElement} form */
function queue(form) {
  const lines = fields(form).map((field) => plain(field.value));
  edited.delete(form);
  outbox.queue(numberOf(form), lines);
}

function queueEdited() {
  if (automatic) [...edited].forEach(queue);
}

/** @param {HTMLInputElement} field */
function faultIn({ value, dataset, previousElementSibling }) {
  const label = previousElementSibling?.textContent ?? "";
  return formatFault(value, { label, characters: dataset.characters ?? "", length: Number(dataset.length) });
}

/** A screen reader speaks at every write, so only changes are written. @param {Element} element @param {string} text */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLFormElement} form */
function showPuzzle(form) {
  const number = numberOf(form);
  const latest = outbox.latest(number);
  const settled = !edited.has(form);
  const faults = fields(form).map((field, i) => {
    if (settled && latest && plain(field.value) !== latest.lines[i]) field.value = latest.lines[i] ?? "";
    field.readOnly = !outbox.state.running || outbox.state.answers[number]?.correct === true;
    const fault = settled ? faultIn(field) : "";
    field.setAttribute("aria-invalid", String(Boolean(fault)));
    return fault;
  });
  const fault = faults.join(" ").trim();
  const { words, tone } = settled ? outbox.status(number) : { words: "Not sent yet", tone: "muted" };
  say(find(".status", form), words);
  find(".status", form).className = `status ${tone}`;
  say(find(".format", form), fault);
  find(`[href="#${form.id}"]`, root).className = fault ? "bad" : tone;
}

function show() {
  const { state, notice, waiting } = outbox;
  forms.forEach(showPuzzle);
  find("#trouble").textContent = notice;
  find("#trouble").hidden = !notice;
  find("#count").textContent = String(Object.values(state.answers).filter((a) => a.lines.some(Boolean)).length);
  find("#ends").textContent = state.ends;
  const ready = state.running && state.complete && !waiting && !edited.size;
  find("#claim button").toggleAttribute("disabled", !ready);
}

function tick() {
  const { state, left, elapsed } = outbox;
  find("#left").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  /** @type {HTMLProgressElement} */ (find("#used")).value = Math.min(1, elapsed / state.limit);
  // What is still in a field as time runs out is sent for the player.
  if (left <= 2 && state.running) [...edited].forEach(queue);
}

root.classList.toggle("automatic", automatic);
for (const form of forms) {
  // On a slow line, typing can begin before this script arrives.
  if (fields(form).some((field) => field.value !== field.defaultValue)) edited.add(form);
  form.addEventListener("input", () => {
    edited.add(form);
    show();
  });
  form.addEventListener("focusout", (event) => {
    if (automatic && edited.has(form) && !form.contains(/** @type {Node | null} */ (event.relatedTarget))) queue(form);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    queue(form);
  });
}
const password = /** @type {HTMLInputElement} */ (find("#password"));
password.addEventListener("focus", () => password.select());
// A phone may drop the page, with no warning, while the player reads the booklet.
document.addEventListener("visibilitychange", () => document.hidden && queueEdited());
addEventListener("beforeunload", (event) => {
  queueEdited();
  if (outbox.waiting || edited.size) event.preventDefault();
});
setInterval(tick, 500);
tick();
show();
outbox.start();
