// After each change: unique, several or none, and then the particulars.

import { causeOf } from "../calls.js";
import { dialog, fill, html, picture } from "../dom.js";
import { icon } from "../icons.js";
import { tint } from "./board.js";
import { toggle } from "./form.js";
import { sentence } from "./session.js";

/**
 * @import { Board } from "./board.js"
 * @import { Child } from "../dom.js"
 * @import { Session } from "./session.js"
 * @import { Status } from "./types.js"
 */

/** @type {Record<Status, [tone: "good" | "warning" | "bad", badge: string]>} */
const LOOKS = {
  unique: ["good", "Unique"],
  multiple: ["warning", "Several"],
  none: ["bad", "None"],
  timeout: ["warning", "Unknown"],
};

/** @param {string} label @param {() => unknown} click */
const button = (label, click) => html("button", { click }, label);

export class Verdict {
  notice = html("section", { role: "status", "aria-label": "Verdict" });
  facts = html("section", { class: "card stack" });
  /** The solving path, once it is asked for. */
  path = html("section", { class: "card stack path" });
  changes = html("section", { class: "card stack" });
  #showing = { marks: true, undecided: true, spare: false };
  /** @type {Record<string, any>} All that is known of this draft so far. */
  #known = {};

  /** @param {Session} session @param {Board} board */
  constructor(session, board) {
    this.session = session;
    this.board = board;
    session.on("draft", () => this.#judge());
    const option = (/** @type {"marks" | "undecided" | "spare"} */ name, /** @type {string} */ title) =>
      toggle(title, this.#showing[name], (on) => {
        this.#showing[name] = on;
        this.#learn({});
        if (on && name === "spare") this.#findSpare();
      });
    this.options = [
      option("marks", "What is forced"),
      option("undecided", "Undecided cells"),
      option("spare", "Spare clues"),
    ];
  }

  async #judge() {
    this.#known = {};
    fill(this.path);
    this.board.mark({ look: [] });
    this.#learn({});
    if (this.session.state.problem || !(await this.#ask("outline")) || this.#known.status === "timeout") return;
    await this.#ask("details");
    if (this.#showing.spare) this.#findSpare();
  }

  /** @param {string} question @param {string} [name] Where to keep the reply, if not among the rest. */
  async #ask(question, name) {
    try {
      const reply = await this.session.ask(question);
      this.#learn(name ? { [name]: reply, busy: "" } : reply);
      return reply;
    } catch (error) {
      this.#learn({ failure: sentence(causeOf(error)), busy: "" });
    }
  }

  /** @param {string} busy @param {string} question */
  #request(busy, question) {
    this.#learn({ busy, failure: "" });
    return this.#ask(question, question);
  }

  #findSpare() {
    if (this.#known.status === "unique" && !this.#known.spare) this.#request("Trying each clue…", "spare");
  }

  /** @param {Record<string, any>} more */
  #learn(more) {
    const known = Object.assign(this.#known, more);
    const { state } = this.session;
    const { marks, undecided, spare } = this.#showing;
    this.board.draw((marks && known.svg) || state.svg, state);
    this.board.mark({
      // To tint every cell would say nothing.
      undecided: undecided && known.undecided?.length < state.cells.length ? known.undecided : [],
      spare: (spare && known.spare?.squares) || [],
      ringed: state.problem?.cells ?? known.ringed ?? (known.suggest ? [known.suggest.square] : []),
    });
    const [tone, sign, title, ...parts] = this.#words();
    const aside = known.failure || known.busy;
    const heading = html("strong", {}, icon(sign), title);
    fill(this.notice, html("div", { class: `notice stack ${tone}` }, heading, ...parts, aside && html("p", {}, aside)));
    this.#showFacts();
    this.#showChanges();
  }

  /** @returns {[string, import("../icons.js").IconName, string, ...Child[]]} */
  #words() {
    const { problem, canUndo } = this.session.state;
    const { status, difficulty, points, guessing, undecided, message, warnings, suggest, spare } = this.#known;
    const say = (/** @type {string} */ text) => html("p", {}, text);
    const buttons = (/** @type {Child[]} */ ...some) => html("div", { class: "buttons" }, ...some);
    if (problem) return ["unfinished", "shape", "Not a whole puzzle yet", say(sentence(problem.text))];
    if (!status) return ["", "more", "Solving…"];
    if (status === "timeout") return ["warning", "warning", "No verdict", say("The solver ran out of time.")];
    if (status === "none") {
      const undo = canUndo && buttons(button("Undo last change", () => this.session.send("undo")));
      return ["bad", "bad", "No solution", say(message ?? "Looking for the clues that clash…"), undo];
    }
    if (status === "multiple") {
      const count = undecided && `${undecided.length} ${undecided.length === 1 ? "cell is" : "cells are"}`;
      return [
        "warning",
        "warning",
        "Several solutions",
        say(count ? `${count} still undecided.` : "Finding the undecided cells…"),
        suggest && say(suggest.words),
        buttons(
          button("Compare two", () => this.#compare()),
          suggest
            ? button("Add it", () => this.session.send("accept"))
            : button("Suggest a clue", () => this.#request("Trying clues…", "suggest")),
        ),
      ];
    }
    const spared =
      spare &&
      (spare.names.length
        ? `It stays unique without any one of the ${spare.names.length} spare clues.`
        : "No clue is spare.");
    return [
      "good",
      "good",
      "Unique solution",
      say(
        difficulty
          ? `Rated ${difficulty}, about ${points} points.${guessing ? " It needs guessing." : ""}`
          : "Rating it…",
      ),
      ...warnings.map(say),
      this.#showing.spare && spared && html("p", { title: spare.names.join(", ") }, spared),
      buttons(button("Show solving path", () => this.#showPath())),
    ];
  }

  #showFacts() {
    const { cells, clues } = this.session.state;
    const { status, undecided, minutes, hardest, answer = [] } = this.#known;
    const decided = status === "unique" ? cells.length : undecided && cells.length - undecided.length;
    const fact = (/** @type {string} */ name, /** @type {unknown} */ value) =>
      html(
        "div",
        { class: "row fact" },
        html("span", { class: "muted grow" }, name),
        html("b", {}, String(value ?? "–")),
      );
    fill(
      this.facts,
      html("h3", {}, "This puzzle"),
      fact("Cells decided", decided === undefined ? null : `${decided} of ${cells.length}`),
      html("progress", { max: cells.length, value: decided ?? 0, "aria-label": "Cells decided" }),
      fact("Clues", clues),
      fact("Hardest step", hardest),
      fact("Top solver's minutes", minutes?.toFixed(1)),
      ...answer.map((/** @type {[string, string]} */ [line, entry]) => fact(`Key, ${line}`, entry)),
    );
  }

  #showChanges() {
    const rows = this.session.state.changes.map(([words, stored], n) => {
      const look = LOOKS[/** @type {Status} */ (n ? stored : this.#known.status)];
      const badge = look && html("span", { class: `badge ${look[0]}` }, look[1]);
      return html("div", { class: "row fact" }, html("span", { class: "grow clipped" }, words), badge);
    });
    fill(this.changes, ...(rows.length ? [html("h3", {}, "Last changes"), ...rows] : []));
  }

  async #compare() {
    const reply = await this.#ask("rivals", "rivals");
    if (!reply) return;
    const sides = reply.svgs.map((/** @type {string} */ markup) => {
      const drawn = picture(markup);
      drawn.firstElementChild?.after(tint("undecided", reply.differing));
      return html("div", { class: "stage" }, drawn);
    });
    const box = dialog(
      "Two solutions",
      html("div", { class: "rivals" }, ...sides),
      html(
        "div",
        { class: "row" },
        html("p", { class: "grow muted" }, "They differ in the tinted cells."),
        button("Close", () => box.close()),
      ),
    );
  }

  async #showPath() {
    const reply = await this.#request("Working through it…", "path");
    if (!reply) return;
    const steps = reply.steps.map((/** @type {any} */ { technique, level, text, because, settles }) => {
      const point = () => this.board.mark({ look: settles, ringed: because });
      const attributes = { class: `level-${level}`, tabindex: 0, mouseenter: point, focus: point };
      return html("li", attributes, html("b", {}, `${technique}. `), text);
    });
    const mouseleave = () => this.board.mark({ look: [], ringed: [] });
    fill(this.path, html("h3", {}, "Solving path"), html("ol", { mouseleave }, ...steps));
  }
}
