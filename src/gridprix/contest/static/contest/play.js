// Sends answers, and sends them again until the server has them. The page works without it.

const RETRY_MS = 2000;
const POLL_MS = 20000;
const LAST_POLLS_MS = 3000;
const LOOK_ALIKES = { O: "0", I: "1", L: "1", 0: "O" };

const root = document.getElementById("play");
const byId = (id) => document.getElementById(id);
// Where a wrong answer costs points, nothing is sent unless the player says so.
const automatic = root.dataset.grading !== "instant";
const forms = new Map([...root.querySelectorAll("[data-puzzle]")].map((f) => [f.dataset.puzzle, f]));
const fields = (form) => [...form.querySelectorAll("[name=line]")];
const plain = (text) => text.toUpperCase().normalize("NFKC").replace(/[\s,;]/g, "");
const typed = (form) => fields(form).map((field) => plain(field.value));

let state; // The server's last word.
let origin; // When the timer started, by this device's clock.
let sending = false;
let retry;
let polled = 0;
let trouble = "";
const pending = new Map(); // Puzzle -> answer that the server has not confirmed.
const edited = new Set(); // Puzzles with typing that is not yet sent.
const refusals = new Map();

// Unsent answers outlast a reload. Tabs share the store, so each spares a newer answer there.
function store(number, answer) {
  if (recall(number)?.written > answer.written) return;
  try {
    const key = `${root.dataset.store} ${number}`;
    if (pending.has(number)) localStorage.setItem(key, JSON.stringify(answer));
    else localStorage.removeItem(key);
  } catch {
    // Without storage, they last as long as the page.
  }
}

function recall(number) {
  try {
    return JSON.parse(localStorage.getItem(`${root.dataset.store} ${number}`));
  } catch {
    return null;
  }
}

// Replies can cross, so the newer clock and each puzzle's newer answer are kept.
function learn(reply) {
  const [older, newer] = state && reply.elapsed < state.elapsed ? [reply, state] : [state, reply];
  for (const [number, answer] of Object.entries(older?.answers ?? {})) {
    if (answer.written > (newer.answers[number]?.written ?? -1)) newer.answers[number] = answer;
  }
  if (newer === reply) origin = Date.now() - 1000 * reply.elapsed;
  state = newer;
}

// An answer that looks saved is sent too: another tab may have replaced it since.
function queue(number) {
  const lines = typed(forms.get(number));
  const known = [pending.get(number), state.answers[number], recall(number)].filter(Boolean);
  edited.delete(number);
  refusals.delete(number);
  if (known.length || lines.some(Boolean)) {
    const written = Math.max(1, Math.round(Date.now() - origin), ...known.map((a) => a.written + 1));
    pending.set(number, { lines, written });
    store(number, { lines, written });
  }
  show();
  send();
}

function queueEdited() {
  if (automatic) [...edited].forEach(queue);
}

async function ask(address, options = {}) {
  const headers = { Accept: "application/json" };
  const response = await fetch(address, { ...options, headers, signal: AbortSignal.timeout(10000) });
  if (!response.ok) throw new Error(response.status === 403 ? "signed out" : "failed");
  return response.json();
}

async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  for (const number of [...pending.keys()]) {
    const answer = pending.get(number);
    const form = forms.get(number);
    const body = new URLSearchParams(answer.lines.map((line) => ["line", line]));
    body.set("written", answer.written);
    // Signing in again, in another tab, changes the token.
    const cookie = document.cookie.match(/csrftoken=(\w+)/);
    body.set("csrfmiddlewaretoken", cookie?.[1] ?? form.elements.csrfmiddlewaretoken.value);
    try {
      const reply = await ask(form.action, { method: "POST", body });
      learn(reply);
      trouble = "";
      if (pending.get(number) === answer) {
        pending.delete(number);
        store(number, answer);
        if (reply.message) refusals.set(number, reply.message);
      }
    } catch (error) {
      trouble =
        error.message === "signed out"
          ? "You are signed out. Sign in again in another tab, and keep this page open."
          : "No connection. Keep this page open: answers are sent as soon as you are back online.";
    }
    show();
  }
  sending = false;
  if (pending.size) retry = setTimeout(send, trouble ? RETRY_MS : 0);
}

async function poll() {
  polled = Date.now();
  try {
    learn(await ask(root.dataset.state));
    show();
  } catch {
    // Only an answer that has not arrived is worth a warning.
  }
}

// This knows only what the booklet shows, so it gives nothing away. The answer is sent regardless.
function formatFault(field) {
  const { characters, length } = field.dataset;
  const text = [...plain(field.value)];
  const label = field.previousElementSibling.textContent;
  const stray = text.find((character) => !characters.includes(character));
  if (stray) {
    const meant = LOOK_ALIKES[stray];
    const hint = ` Did you mean the ${/\d/.test(meant) ? "digit" : "letter"} ${meant}?`;
    return `${label} cannot have ${stray}.${meant && characters.includes(meant) ? hint : ""}`;
  }
  if (text.length && length && text.length !== Number(length)) {
    return `${label} needs ${length} characters, and has ${text.length}.`;
  }
  return "";
}

function status(number) {
  const saved = state.answers[number];
  if (edited.has(number)) return ["Not sent yet", "muted"];
  if (pending.has(number)) return [trouble ? "⚠ Not sent yet" : "Sending…", "waiting"];
  if (refusals.has(number)) return [`⚠ ${refusals.get(number)}`, "bad"];
  if (!saved?.lines.some(Boolean)) return ["No answer yet", "muted"];
  if (saved.correct === null) return [`✓ Saved ${saved.at}`, "good"];
  return saved.correct ? [`✓ Right, ${saved.at}`, "good"] : [`✗ Wrong, ${saved.at}`, "bad"];
}

function show() {
  for (const [number, form] of forms) {
    const current = pending.get(number) ?? state.answers[number];
    const settled = !edited.has(number);
    const faults = fields(form).map((field, i) => {
      if (settled && current && plain(field.value) !== current.lines[i]) field.value = current.lines[i] ?? "";
      field.readOnly = !state.running || state.answers[number]?.correct === true;
      const fault = settled ? formatFault(field) : "";
      field.setAttribute("aria-invalid", Boolean(fault));
      return fault;
    });
    const [words, tone] = status(number);
    const output = form.querySelector(".status");
    if (output.textContent !== words) output.textContent = words;
    output.className = `status ${tone}`;
    const fault = faults.join(" ").trim();
    const format = form.querySelector(".format");
    if (format.textContent !== fault) format.textContent = fault;
    root.querySelector(`[href="#${form.id}"]`).className = fault ? "bad" : tone;
  }
  const notice = trouble || (state.running ? "" : "Your time is over. What says “Saved” counts. Reload to go on.");
  byId("trouble").textContent = notice;
  byId("trouble").hidden = !notice;
  byId("count").textContent = Object.values(state.answers).filter((a) => a.lines.some(Boolean)).length;
  byId("ends").textContent = state.ends;
  const ready = state.running && state.complete && !pending.size && !edited.size;
  byId("claim").querySelector("button").disabled = !ready;
}

function tick() {
  const elapsed = (Date.now() - origin) / 1000;
  const left = state.running ? Math.max(0, Math.ceil(state.limit - elapsed)) : 0;
  byId("left").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  byId("used").value = Math.min(1, elapsed / state.limit);
  // What is still in a field as time runs out is sent for the player.
  if (left <= 2 && state.running) [...edited].forEach(queue);
  if (left === 0 && state.running && Date.now() - polled > LAST_POLLS_MS) poll();
}

learn(JSON.parse(byId("state").textContent));
root.classList.toggle("automatic", automatic);
for (const [number, form] of forms) {
  const unsent = recall(number);
  if (unsent) pending.set(number, unsent);
  // On a slow line, typing can begin before this script arrives.
  if (fields(form).some((field) => field.value !== field.defaultValue)) edited.add(number);
  form.addEventListener("input", () => {
    edited.add(number);
    show();
  });
  form.addEventListener("focusout", (event) => {
    if (automatic && edited.has(number) && !form.contains(event.relatedTarget)) queue(number);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    queue(number);
  });
}
byId("password").addEventListener("focus", (event) => event.target.select());
addEventListener("online", send);
// A phone may drop the page, with no warning, while the player reads the booklet.
document.addEventListener("visibilitychange", () => (document.hidden ? queueEdited() : poll()));
addEventListener("beforeunload", (event) => {
  queueEdited();
  if (pending.size || edited.size) event.preventDefault();
});
setInterval(tick, 500);
setInterval(poll, POLL_MS);
tick();
show();
send();
