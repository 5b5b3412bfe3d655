// The time spent, on one puzzle or on a round. It runs only while the page is in view.

import { keep, recall } from "../storage.js";

const TICK_MS = 250;

/** @param {number} seconds */
export const clockFace = (seconds) =>
  [Math.floor(seconds / 60), Math.floor(seconds % 60)].map((n) => String(n).padStart(2, "0")).join(":");

/** Sends "tick" as it runs, and whenever it is set. */
export class Clock extends EventTarget {
  /** @param {string} file Its name in the browser's store. */
  constructor(file) {
    super();
    this.file = file;
  }

  /** @returns {{seconds: number, paused: boolean, solved: Record<string, number>}} `solved` has the seconds at which each puzzle was. */
  get state() {
    return { seconds: 0, paused: false, solved: {}, ...(recall(this.file) ?? this.unsaved) };
  }

  /** @param {Partial<Clock["state"]>} change */
  set(change) {
    /** @type {object | undefined} */
    this.unsaved = { ...this.state, ...change, format: 1 };
    keep(this.file, this.unsaved);
    this.dispatchEvent(new Event("tick"));
  }

  /** @param {() => boolean} counts @param {AbortSignal} signal */
  run(counts, signal) {
    let [last, known] = [performance.now(), this.state.seconds];
    const timer = setInterval(() => {
      const [now, { seconds, paused }] = [performance.now(), this.state];
      // A long gap is a computer asleep; and if the time has moved on, another window is counting it.
      const passed = seconds === known ? Math.min(now - last, 2000) / 1000 : 0;
      if (passed && !paused && !document.hidden && counts()) this.set({ seconds: seconds + passed });
      [last, known] = [now, this.state.seconds];
    }, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
}
