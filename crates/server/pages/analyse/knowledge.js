// What the searches have found about positions. Proofs add up, and an estimate gives way to a newer one.

/** @import {Player, Position} from "../common/types.js" */

const MOST_POSITIONS = 500;

/** @type {Map<string, Knowledge>} */
const known = new Map();

/** @param {Position} position */
export function knowledgeOf({ size, black, white, to_move }) {
  const key = JSON.stringify([size, black, white, to_move]);
  const knowledge = known.get(key) ?? new Knowledge();
  known.delete(key);
  known.set(key, knowledge);
  if (known.size > MOST_POSITIONS) known.delete(known.keys().next().value ?? "");
  return knowledge;
}

/** @typedef {{cell: string, win_rate: number, proven: boolean, visits: number}} Appraisal */

/**
 * @typedef {object} Facts
 * @property {string[]} mustplay
 * @property {{cell: string, kind: string, by: any}[]} inferior
 * @property {{player: Player, ends: string[], carrier: string[], key: string | null}[]} connections
 */

export class Knowledge {
  /** @type {Player | null} */
  winner = null;
  /** @type {Set<string>} */
  wins = new Set();
  /** @type {Set<string>} */
  losses = new Set();
  /** @type {number | null} The mover's chance, as estimated. */
  chance = null;
  /** @type {Appraisal[]} */
  #guesses = [];
  /** @type {Facts | null} */
  facts = null;
  /** Whether an analysis has run its course, or a search has settled every move. */
  isDone = false;

  /** @param {{winner: Player | null, win_rate: number, moves: Appraisal[]}} analysis */
  addAnalysis({ winner, win_rate, moves }) {
    this.winner ??= winner;
    if (!winner) this.chance = win_rate;
    for (const { cell, proven, win_rate } of moves)
      if (proven) (win_rate === 1 ? this.wins : this.losses).add(cell);
    this.#guesses = moves.filter(({ proven, visits }) => !proven && visits > 0);
  }

  /** @param {{winner: Player | null, proven_wins: string[], proven_losses: string[]}} report */
  addReport({ winner, proven_wins, proven_losses }) {
    this.winner ??= winner;
    for (const cell of proven_wins) this.wins.add(cell);
    for (const cell of proven_losses) this.losses.add(cell);
  }

  /** The most searched of the moves that are not proven. */
  guesses() {
    return this.#guesses
      .filter(({ cell }) => !this.wins.has(cell) && !this.losses.has(cell))
      .slice(0, 8);
  }
}
