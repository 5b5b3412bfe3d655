// All that a player has written on one puzzle, with its history. It is kept in the browser.

import { keep, recall } from "../storage.js";

const MOST_STROKES = 300;

/**
 * @typedef {"mark" | "corner" | "centre" | "colour" | "word" | "trial"} Kind
 * @typedef {[entry: string, before: string | null, after: string | null]} Change
 */

/** Sends "draw" as a stroke goes on, and "change" when it is done. */
export class Sheet extends EventTarget {
  /** @type {Map<string, string>} In the order of writing. */
  #entries = new Map();
  /** @type {Change[]} */
  #stroke = [];
  /** @type {Change[][]} */
  past = [];
  /** @type {Change[][]} */
  future = [];
  saved = true;

  /** @param {string} file Its name in the browser's store. @param {AbortSignal} signal */
  constructor(file, signal) {
    super();
    this.file = file;
    this.#load();
    const follow = (/** @type {StorageEvent} */ event) => {
      if (event.key !== file) return;
      this.#load();
      this.#tell("draw", "change");
    };
    addEventListener("storage", follow, { signal });
  }

  /** @param {Kind} kind @param {string} spot */
  get(kind, spot) {
    return this.#entries.get(`${kind} ${spot}`) ?? null;
  }

  /** @param {Kind} kind @returns {Record<string, string>} */
  all(kind) {
    const own = [...this.#entries].filter(([entry]) => entry.startsWith(`${kind} `));
    return Object.fromEntries(own.map(([entry, value]) => [entry.slice(kind.length + 1), value]));
  }

  /** @param {Kind} kind @param {string} spot @param {string | null} value */
  set(kind, spot, value) {
    this.#change(`${kind} ${spot}`, value);
  }

  /** Ends a stroke, which is undone as one. */
  commit() {
    if (!this.#stroke.length) return;
    this.past = [...this.past.slice(1 - MOST_STROKES), this.#stroke];
    this.future = [];
    this.#stroke = [];
    this.#save();
  }

  undo() {
    const stroke = this.past.pop();
    if (!stroke) return;
    for (const [entry, before] of stroke.toReversed()) this.#put(entry, before);
    this.future.push(stroke);
    this.#save();
  }

  redo() {
    const stroke = this.future.pop();
    if (!stroke) return;
    for (const [entry, , after] of stroke) this.#put(entry, after);
    this.past.push(stroke);
    this.#save();
  }

  clear() {
    this.#become(new Map());
  }

  /** What stood on the sheet when the trial began. As an entry itself, it follows undo and redo. */
  get beforeTrial() {
    const snapshot = this.get("trial", "");
    return snapshot === null ? null : /** @type {Map<string, string>} */ (new Map(JSON.parse(snapshot)));
  }

  startTrial() {
    this.set("trial", "", JSON.stringify([...this.#entries]));
    this.commit();
  }

  keepTrial() {
    this.set("trial", "", null);
    this.commit();
  }

  dropTrial() {
    this.#become(this.beforeTrial ?? this.#entries);
  }

  /** @param {Map<string, string>} entries */
  #become(entries) {
    for (const entry of new Set([...this.#entries.keys(), ...entries.keys()])) {
      this.#change(entry, entries.get(entry) ?? null);
    }
    this.commit();
  }

  /** @param {string} entry @param {string | null} value */
  #change(entry, value) {
    const before = this.#entries.get(entry) ?? null;
    if (before === value) return;
    this.#stroke.push([entry, before, value]);
    this.#put(entry, value);
    this.#tell("draw");
  }

  /** @param {string} entry @param {string | null} value */
  #put(entry, value) {
    this.#entries.delete(entry);
    if (value !== null) this.#entries.set(entry, value);
  }

  #load() {
    const { entries = [], past = [], future = [] } = recall(this.file) ?? {};
    [this.#entries, this.past, this.future] = [new Map(entries), past, future];
  }

  #save() {
    const work = { format: 1, entries: [...this.#entries] };
    // Where the store is nearly full, the marks matter more than their history.
    this.saved = keep(this.file, { ...work, past: this.past, future: this.future }) || keep(this.file, work);
    this.#tell("draw", "change");
  }

  /** @param {string[]} names */
  #tell(...names) {
    for (const name of names) this.dispatchEvent(new Event(name));
  }
}
