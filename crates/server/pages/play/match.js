// A game's settings and moves, as the address bar holds them.

import { lineOf } from "../common/api.js";
import { other } from "../common/words.js";

/** @import {GameNode, Player} from "../common/types.js" */

/**
 * @typedef {object} Match
 * @property {string} size
 * @property {Player | "both"} you
 * @property {Player} first
 * @property {boolean} hasSwapRule
 * @property {string} level "1" to "10", or "perfect".
 * @property {GameNode[]} moves
 */

/** The most cells on which the server plays perfectly. */
export const PERFECT_AREA = 49;

/**
 * Anything that is missing or makes no sense takes its default. The server judges the moves.
 * @param {URLSearchParams} fields
 * @returns {Match}
 */
export function readMatch(fields) {
  /**
   * @param {string} name
   * @param {RegExp} form
   * @param {string} otherwise
   */
  const field = (name, form, otherwise) => fields.get(name)?.match(form)?.[0] ?? otherwise;
  const first = /** @type {Player} */ (field("first", /^white$/, "black"));
  const words = fields.get("moves")?.split(",").filter(Boolean) ?? [];
  const moves = words.map((move, index) => ({
    player: index % 2 === 0 ? first : other(first),
    move,
  }));
  const resigned = /** @type {Player | ""} */ (field("resigned", /^(black|white)$/, ""));
  const [columns, rows = columns] = field("size", /^(1\d|[2-9])(x(1\d|[2-9]))?$/, "7").split("x");
  return suited({
    size: `${columns}x${rows}`,
    you: /** @type {Player | "both"} */ (field("you", /^(white|both)$/, "black")),
    first,
    hasSwapRule: fields.has("swap"),
    level: field("level", /^([1-9]|10|perfect)$/, "3"),
    moves: resigned ? [...moves, { player: resigned, move: "resign" }] : moves,
  });
}

/** @param {Match} match */
export function matchFields({ size, you, first, hasSwapRule, level, moves }) {
  return {
    size,
    you,
    first: first === "black" ? "" : first,
    swap: hasSwapRule ? "on" : "",
    level,
    moves: moves.flatMap(({ move }) => (move === "resign" ? [] : [move])).join(","),
    resigned: moves.find(({ move }) => move === "resign")?.player ?? "",
  };
}

/** @param {string} size */
export function allowsPerfection(size) {
  const [columns, rows] = size.split("x").map(Number);
  return columns * rows <= PERFECT_AREA;
}

/**
 * On a board too large for perfect play, the strongest level stands in.
 * @param {Match} match
 */
export function suited(match) {
  return match.level === "perfect" && !allowsPerfection(match.size)
    ? { ...match, level: "10" }
    : match;
}

/** @param {Match} match */
export function gameOf({ size, first, moves }) {
  return lineOf(size, [first === "black" ? {} : { turn: first }, ...moves]);
}

/**
 * The moves before the last that a person made, or null if there is none.
 * @param {Match} match
 */
export function beforeUndo({ you, moves }) {
  const place = moves.findLastIndex(({ player }) => you === "both" || player === you);
  return place < 0 ? null : moves.slice(0, place);
}
