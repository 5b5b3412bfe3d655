// Who says whether a puzzle is solved: the server, or else the seals in the page.

import { call } from "../calls.js";
import { standing } from "./marks.js";

/** @import { Marks, Referee, View } from "./types.js" */

const NONCE_BYTES = 12;

/** @param {number} puzzle @returns {Referee} */
export function served(puzzle) {
  const ask = (/** @type {string} */ question) => (/** @type {Marks} */ marks) => call(question, { puzzle, marks });
  return { judge: ask("judge"), coach: { mistake: ask("mistake"), hint: ask("hint") } };
}

/** Only a layer that matches the solution gives the secret that opens its seal. @param {View} view @returns {Referee} */
export const sealed = (view) => ({
  async judge(marks) {
    if (!crypto.subtle) throw new Error("Open this page as a file, or over https, for it to know when you are done.");
    for (const [n, layer] of view.layers.entries()) {
      const { salt = "", locked = "" } = view.seals?.[n] ?? {};
      const tokens = standing(view, layer, marks);
      const key = await opened(locked, [salt, ...layer.spots.map((spot) => tokens[spot] ?? layer.blank)].join(" "));
      if (key) return { solved: true, key };
    }
    return { solved: false, key: [] };
  },
});

/** @param {string} locked @param {string} phrase @returns {Promise<string[] | null>} */
async function opened(locked, phrase) {
  const bytes = Uint8Array.from(atob(locked), (character) => character.charCodeAt(0));
  const secret = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(phrase));
  const key = await crypto.subtle.importKey("raw", secret, "AES-GCM", false, ["decrypt"]);
  return crypto.subtle
    .decrypt({ name: "AES-GCM", iv: bytes.slice(0, NONCE_BYTES) }, key, bytes.slice(NONCE_BYTES))
    .then(
      (text) => JSON.parse(new TextDecoder().decode(text)),
      () => null,
    );
}
