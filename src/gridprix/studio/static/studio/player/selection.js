// The cells that typing goes into.

import { ARROWS, cellAt, centre } from "../geometry.js";

/**
 * @import { Point } from "../geometry.js"
 * @import { Board } from "./board.js"
 * @import { Press, Stroke } from "./types.js"
 */

export class Selection {
  /** @type {string[]} */
  spots = [];
  /** The square that the arrow keys move from. */
  #square = "";
  #heading = { x: 1, y: 0 };

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    const { cells, layers } = board.view;
    const written = layers.flatMap((layer) => (layer.input === "draw" ? [] : layer.spots));
    const spanned = Object.entries(board.spans).flatMap(([spot, group]) => group.map((square) => [square, spot]));
    /** @type {Record<string, string>} The spot of each square. */
    this.homes = Object.fromEntries([...[...cells, ...written].map((cell) => [cell, cell]), ...spanned]);
  }

  /** @param {Point} point */
  spotAt(point) {
    return this.homes[cellAt(point)];
  }

  /** @param {Press} press @returns {Stroke} */
  press(press) {
    const first = this.spotAt(press);
    const removing = press.adding && this.spots.includes(first ?? "");
    if (!press.adding) this.clear();
    const move = (/** @type {Point} */ point) => {
      if (removing) this.#show(this.spots.filter((spot) => spot !== this.spotAt(point)));
      else if (this.spotAt(point)) this.goTo(cellAt(point), true);
    };
    move(press);
    // Only a square's middle counts, so that a diagonal drag leaves the squares beside it alone.
    return { move: (point) => Math.hypot((point.x % 1) - 0.5, (point.y % 1) - 0.5) < 0.5 && move(point) };
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const heading = ARROWS[event.key];
    if (event.key === "Escape") this.clear();
    else if (!heading) return false;
    else if (!this.spots.length) this.goTo(this.#square || (this.board.view.cells[0] ?? ""));
    else {
      this.#heading = heading;
      this.#step(heading, event.shiftKey || event.ctrlKey || event.metaKey);
    }
    return true;
  }

  /** On to the next letter of a word: down if the last arrow went up or down, or else across. */
  advance() {
    if (this.spots.length === 1) this.#step({ x: Math.abs(this.#heading.x), y: Math.abs(this.#heading.y) }, false);
  }

  clear() {
    this.#show([]);
  }

  /** @param {string} square */
  goTo(square, adding = false) {
    this.#square = square;
    this.#show([...new Set([...(adding ? this.spots : []), this.homes[square] ?? square])]);
  }

  /** Past holes, and past the rest of a spot of several squares. @param {Point} heading @param {boolean} adding */
  #step(heading, adding) {
    const { height, width } = this.board.view;
    const start = centre(this.#square);
    for (let steps = 1; steps < Math.max(height, width); steps++) {
      const square = cellAt({ x: start.x + steps * heading.x, y: start.y + steps * heading.y });
      if (this.homes[square] && this.homes[square] !== this.homes[this.#square]) return this.goTo(square, adding);
    }
  }

  /** @param {string[]} spots */
  #show(spots) {
    this.spots = spots;
    this.board.select(spots);
  }
}
