// The draft lives in Python. This sends changes there in order, and passes on what comes back.

import { call, causeOf } from "../calls.js";

/** @import { State } from "./types.js" */

/** Sends "draft" for each new draft, "state" whenever there is more to show, and "news". */
export class Session extends EventTarget {
  /** What went wrong with the last thing that was asked for. */
  news = "";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {State} state */
  constructor(state) {
    super();
    this.state = state;
  }

  /** @param {"draft" | "state" | "news"} name @param {() => unknown} listener */
  on(name, listener) {
    this.addEventListener(name, listener);
    listener();
  }

  /** @param {string} change @param {object} data */
  change(change, data) {
    return this.send("change", { change, ...data });
  }

  /** Resolves to the reply, or to null if it was refused. @param {string} path @param {object} [data] @returns {Promise<any>} */
  send(path, data = {}) {
    this.#queue = this.#queue.then(() => this.attempt(path, data));
    return this.#queue;
  }

  /** For slow work, which must not hold up the changes behind it. @param {string} path @param {object} data */
  async attempt(path, data) {
    try {
      const reply = await call(`/${path}`, data);
      this.tell("");
      if (reply.turn >= this.state.turn) this.#become(reply);
      return reply;
    } catch (error) {
      this.tell(causeOf(error));
      return null;
    }
  }

  /** A question about this very draft. If the draft changes first, it is never answered. @param {string} path @returns {Promise<any>} */
  ask(path) {
    const { turn } = this.state;
    return new Promise((resolve, reject) => {
      const whileCurrent = (/** @type {(value: any) => void} */ settle) => (/** @type {unknown} */ value) =>
        this.#queue.then(() => turn === this.state.turn && settle(value));
      call(`/${path}`, { turn }).then(whileCurrent(resolve), whileCurrent(reject));
    });
  }

  /** @param {string} news */
  tell(news) {
    this.news = news;
    this.dispatchEvent(new Event("news"));
  }

  /** @param {State} state */
  #become(state) {
    const isNew = state.turn !== this.state.turn;
    this.state = state;
    if (isNew) this.dispatchEvent(new Event("draft"));
    this.dispatchEvent(new Event("state"));
  }
}

/** Python's causes start in small letters, and end without a stop. @param {string} cause */
export const sentence = (cause) =>
  cause.replace(/^(?!r\d)./, (first) => first.toUpperCase()).replace(/[^.?!]$/, (last) => `${last}.`);
