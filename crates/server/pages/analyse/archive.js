// The archive's panel: what was played in this position, how it scored, and in which games.

import { ask, superseding, upload } from "../common/api.js";
import { button, card, dialog, field, fileButton, row } from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { attempt } from "../common/notices.js";
import { count, nameOf, proven } from "../common/words.js";
import { knowledgeOf } from "./knowledge.js";

/** @import {Player, Position} from "../common/types.js" */
/** @import {Desk} from "./desk.js" */

/** @typedef {{games: number, wins: number, losses: number, score: number | null}} Score */

/**
 * @typedef {object} Listed
 * @property {number} id
 * @property {string | null} black
 * @property {string | null} white
 * @property {Player | null} winner
 * @property {string | null} date
 * @property {string} source
 * @property {number} moves
 * @property {number} after_move
 * @property {boolean} turned
 * @property {boolean} mirrored
 */

/**
 * @typedef {Score & {
 *   moves: (Score & {move: string, twin: string | null})[], ended: number, swaps: Score,
 *   listed: Listed[], similar_players: string[] | null,
 * }} Exploration
 */

const LONGEST_FILE_MIB = 16;
const GAMES_AT_ONCE = 20;

export class Archive {
  #desk;
  #play;
  #nextSignal = superseding();
  /** @type {number | null} How many games there are; null if the server has no archive. */
  #total = null;
  #subject = "";
  #showsVerdicts = true;
  /** @type {Position | null} The one that the table is about. */
  #position = null;
  /** @type {Map<string, HTMLElement>} */
  #verdicts = new Map();
  #player = html("input", { type: "search", placeholder: "Anyone", autocomplete: "off" });
  #results = html("div", { class: "stack" });
  #body = html("div", { class: "stack archive" });

  /**
   * @param {Desk} desk
   * @param {(cell: string) => unknown} play
   */
  constructor(desk, play) {
    this.#desk = desk;
    this.#play = play;
    this.#player.addEventListener("input", () => this.follow());
    this.element = card("Archive", this.#body);
    attempt(() => this.#connect());
  }

  /** Asks about the desk's position, unless it has already. */
  follow() {
    const { position, game } = this.#desk;
    if (!position || this.#total === null) return;
    const { size, black, white, to_move } = position;
    const request = { game, player: this.#player.value, list: GAMES_AT_ONCE };
    const subject = JSON.stringify([size, black, white, to_move, request.player, this.#total]);
    if (subject === this.#subject) return;
    this.#subject = subject;
    const signal = this.#nextSignal();
    // Until the answer comes, the rows are those of another position.
    this.#results.ariaBusy = "true";
    attempt(async () => {
      const found = await ask("archive/explore", request, signal).catch((error) => {
        if (!signal.aborted) fill(this.#results);
        throw error;
      });
      this.#show(found, position, request, signal);
    });
  }

  /** @param {boolean} isWanted */
  showVerdicts(isWanted) {
    this.#showsVerdicts = isWanted;
    if (!this.#position) return;
    const { wins, losses } = knowledgeOf(this.#position);
    for (const [move, element] of this.#verdicts) {
      const verdict = isWanted && (wins.has(move) ? "win" : losses.has(move) && "loss");
      if (element.dataset.verdict === `${verdict}`) continue;
      element.dataset.verdict = `${verdict}`;
      fill(element, verdict && proven(verdict));
    }
  }

  async #connect() {
    this.#total = (await ask("archive/about", {})).games;
    if (this.#total === null) {
      const command = html("code", {}, "hexproof serve --db games.db");
      fill(
        this.#body,
        html(
          "p",
          { class: "faint" },
          "To collect games and see what was played in each position, start the app with ",
          command,
          ".",
        ),
      );
      return;
    }
    const add = fileButton("Add games…", (file) => attempt(() => this.#import(file)));
    fill(this.#body, this.#results, row(field("Only games of", this.#player), add));
    this.follow();
  }

  /** @param {File} file */
  async #import(file) {
    const outcome = html("div", { class: "stack", role: "status" }, `Reading ${file.name}…`);
    const advice = html(
      "p",
      { class: "faint" },
      "Folders, files of any length and doubtful notations go in with ",
      html("code", {}, "hexproof games import"),
      ".",
    );
    dialog("Add games", outcome, advice).classList.add("archive");
    try {
      const route = `archive/import?${new URLSearchParams({ name: file.name })}`;
      const { imported, duplicates, rejected, errors, games } = await upload(
        route,
        file,
        LONGEST_FILE_MIB,
      );
      /** @param {Record<string, string | number | null>} fault */
      const line = ({ file, game, line, column, error }) =>
        html(
          "li",
          {},
          `${file}: ${game ? `game ${game}` : ""}${line ? `, line ${line}, column ${column}` : ""}${game ? ": " : ""}${error}`,
        );
      fill(
        outcome,
        html(
          "p",
          {},
          `Added ${count(imported, "game")}; ${duplicates} already there; ${rejected} rejected.`,
        ),
        rejected > 0 &&
          html("ul", { class: "fault", tabindex: 0, "aria-label": "Rejected" }, errors.map(line)),
      );
      [this.#total, this.#subject] = [games, ""];
      this.follow();
    } catch (error) {
      fill(outcome, html("p", { class: "fault" }, error instanceof Error && error.message));
    }
  }

  /**
   * @param {Exploration} found
   * @param {Position} position
   * @param {object} request
   * @param {AbortSignal} signal
   */
  #show(found, position, request, signal) {
    const { games, ended, swaps, similar_players: similar } = found;
    const hadFocus = this.#results.contains(document.activeElement);
    [this.#position, this.#results.ariaBusy] = [position, null];
    this.#verdicts.clear();
    /** @param {string} name */
    const suggestion = (name) =>
      button(name, () => {
        this.#player.value = name;
        this.follow();
      });
    const summary = similar
      ? `No player has that name.${similar.length > 0 ? " Did you mean:" : ""}`
      : this.#total === 0
        ? "The archive is empty. Add SGF, links or move lists, loose or in a zip or gzip file."
        : `${games > 0 ? count(games, "game") : "No game"} came here${ended > 0 ? `; ${ended.toLocaleString("en")} went no further` : ""}.`;
    const heading = html("p", { tabindex: -1 }, summary);
    fill(
      this.#results,
      heading,
      !!similar?.length && html("div", { class: "choices" }, similar.map(suggestion)),
      found.moves.length > 0 && this.#table(found, position),
      swaps.games > 0 &&
        html(
          "p",
          { class: "faint" },
          `${count(swaps.games, "game")} swapped here; the swapper won ${swaps.wins} and lost ${swaps.losses}.`,
        ),
      games > 0 && this.#list(found, request, signal),
    );
    if (hadFocus) heading.focus({ preventScroll: true });
    this.showVerdicts(this.#showsVerdicts);
  }

  /**
   * @param {Exploration} found
   * @param {Position} position
   */
  #table({ moves }, position) {
    const rows = moves.map(({ move, twin, games, wins, losses, score }) => {
      const verdict = html("td");
      this.#verdicts.set(move, verdict);
      const play = () => this.#results.ariaBusy || this.#play(move);
      const name = move === "pass" ? move : button(twin ? `${move} = ${twin}` : move, play);
      const share = score === null ? "–" : `${Math.round(100 * score)}%`;
      return html(
        "tr",
        {},
        html("th", { scope: "row" }, name),
        html("td", {}, games.toLocaleString("en")),
        html("td", { title: `Won ${wins}, lost ${losses}` }, share),
        verdict,
      );
    });
    const titles = ["Move", "Games", `${nameOf(position.to_move)} won`, "Verdict"];
    const head = html(
      "thead",
      {},
      html(
        "tr",
        {},
        titles.map((title) => html("th", { scope: "col" }, title)),
      ),
    );
    return html("div", { class: "scroll" }, html("table", {}, head, html("tbody", {}, rows)));
  }

  /**
   * @param {Exploration} found
   * @param {object} request
   * @param {AbortSignal} signal
   */
  #list(found, request, signal) {
    const list = html("ul", { "aria-label": "Games" });
    /** @param {Exploration} found */
    const extend = ({ listed, games }) => {
      list.append(...listed.map((game) => html("li", {}, this.#entry(game))));
      more.hidden = list.children.length >= games;
    };
    const fetchMore = async () => {
      const skip = list.children.length;
      const next = await ask("archive/explore", { ...request, skip }, signal);
      if (skip === list.children.length) extend(next);
    };
    const more = button("More games", () => attempt(fetchMore));
    extend(found);
    return html("div", { class: "scroll" }, list, more);
  }

  /** @param {Listed} game */
  #entry({ id, black, white, winner, date, source, moves, after_move, turned, mirrored }) {
    const [first, second] = [black ?? "The first player", white ?? "the second player"];
    const title = winner
      ? winner === "black"
        ? `${first} beat ${second}`
        : `${first} lost to ${second}`
      : `${first} against ${second}`;
    const notes = [
      `No. ${id}`,
      date ?? source.split(/[\\/]/).at(-1),
      count(moves, "move"),
      turned && "turned",
      mirrored && "colours exchanged",
    ];
    const open = async () => this.#desk.open(await ask("archive/game", { id, after_move }));
    return button(
      [html("span", {}, title), html("small", {}, notes.filter(Boolean).join(" · "))],
      () => attempt(open),
    );
  }
}
