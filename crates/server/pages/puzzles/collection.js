// The puzzles at hand, their addresses, and which of them have been solved.

import { ask, lineOf } from "../common/api.js";
import { fragment, recall, remember } from "../common/storage.js";
import { other } from "../common/words.js";

/** @import {Player, Stones} from "../common/types.js" */

/** @typedef {Stones & {title: string, id?: string, credit?: string, difficulty?: string, winning_moves?: string[]}} Puzzle */

const MOST_REMEMBERED = 1000;

/** @type {Puzzle[]} The series that was composed last. */
let series = recall("localStorage", "puzzles.series") ?? [];

export function composed() {
  return series;
}

/** @param {Puzzle[]} puzzles */
export function keep(puzzles) {
  series = puzzles;
  remember("localStorage", "puzzles.series", puzzles);
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle[]>}
 */
export async function classics(signal) {
  return (await ask("puzzles", {}, signal)).puzzles;
}

/** @param {Stones} stones */
export function fieldsOf({ size, black, white, to_move }) {
  return { size, black: black.join(","), white: white.join(","), turn: to_move };
}

/**
 * The server judges whether they make sense.
 * @param {URLSearchParams} fields
 * @returns {Stones}
 */
export function stonesIn(fields) {
  const [black, white] = ["black", "white"].map((name) => fields.get(name)?.split(",") ?? []);
  const to_move = /** @type {Player} */ (fields.get("turn") ?? "black");
  return { size: fields.get("size") ?? "7x7", black, white, to_move };
}

/** @param {Stones & {id?: string}} puzzle */
export function addressOf(puzzle) {
  return `#${fragment(puzzle.id ? { puzzle: puzzle.id } : fieldsOf(puzzle))}`;
}

/**
 * @param {Stones} stones
 * @param {string[]} [moves] The players take turns.
 */
export function gameOf({ size, black, white, to_move }, moves = []) {
  const line = moves.map((move, index) => ({ player: index % 2 ? other(to_move) : to_move, move }));
  return lineOf(size, [{ set_up: { black, white }, turn: to_move }, ...line]);
}

/** @returns {string[]} */
const solved = () => recall("localStorage", "puzzles.solved") ?? [];

/** @param {Puzzle} puzzle */
export function isSolved(puzzle) {
  return solved().includes(addressOf(puzzle));
}

/** @param {Puzzle} puzzle */
export function markSolved(puzzle) {
  if (!isSolved(puzzle))
    remember("localStorage", "puzzles.solved", [
      ...solved().slice(1 - MOST_REMEMBERED),
      addressOf(puzzle),
    ]);
}
