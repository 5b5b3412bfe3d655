// Shading cells, or placing symbols in them.

/**
 * @import { Point } from "../geometry.js"
 * @import { Selection } from "./selection.js"
 * @import { Sheet } from "./sheet.js"
 * @import { Layer, Press, Stroke, Tool } from "./types.js"
 */

/** @param {Layer} layer @param {string} token @param {Sheet} sheet @param {Selection} selection @returns {Tool} */
export function paintTool(layer, token, sheet, selection) {
  const opposite = token === layer.blank ? (layer.keys[0] ?? token) : (layer.blank ?? token);
  const cycle = [null, ...new Set([token, ...layer.keys, opposite])];
  const after = (/** @type {string | null} */ mark) => cycle[cycle.indexOf(mark) + 1] ?? null;
  const toggling = (/** @type {string} */ wanted) => (/** @type {string | null} */ mark) =>
    mark === wanted ? null : wanted;
  return {
    name: layer.glyphs[token]?.name ?? "",
    press(press) {
      selection.clear();
      const cycling = press.touch && token !== layer.blank;
      return paintStroke(layer, sheet, selection, press, cycling ? after : toggling(press.opposite ? opposite : token));
    },
    key(event) {
      const spots = selection.spots.filter((spot) => layer.spots.includes(spot));
      const erasing = event.key === "Delete" || event.key === "Backspace";
      if (event.key !== " " && !erasing) return selection.key(event);
      const mark = erasing ? null : after(sheet.get("mark", spots[0] ?? ""));
      for (const spot of spots) sheet.set("mark", spot, mark);
      return true;
    },
    help: [
      ["Drag", "mark cells, or clear them"],
      ["Right drag", "the opposite mark"],
      ["Arrows", "move"],
      ["Space", "next mark"],
    ],
  };
}

/**
 * The first cell decides what the stroke writes. It spares cells that hold something else.
 * @param {Layer} layer @param {Sheet} sheet @param {Selection} selection @param {Press} press
 * @param {(mark: string | null) => string | null} choose @returns {Stroke}
 */
export function paintStroke(layer, sheet, selection, press, choose) {
  const spots = new Set(layer.spots);
  /** @type {{from: string | null, to: string | null} | undefined} */
  let change;
  const move = (/** @type {Point} */ point) => {
    const spot = selection.spotAt(point);
    if (!spot || !spots.has(spot)) return;
    const mark = sheet.get("mark", spot);
    change ??= { from: mark, to: choose(mark) };
    if (mark === null || mark === change.from) sheet.set("mark", spot, change.to);
  };
  move(press);
  return { move };
}
