// What the searches have found about positions. Proofs add up, and an estimate gives way to a newer one.

import { recall, remember } from "../common/storage.js";

/** @import {Player, Position} from "../common/types.js" */

const MOST_POSITIONS = 500;
/** So many outlive the page. The study has the first claim on the space. */
const MOST_STORED = 200;

/** @type {Map<string, Knowledge>} The one that was used last is at the end. */
const known = new Map();

/**
 * @param {Position} position
 * @param {boolean} [hasSwapRule] A verdict under the rule is no verdict on the plain game.
 */
export function knowledgeOf({ size, black, white, to_move }, hasSwapRule = false) {
  const key = JSON.stringify([size, black, white, to_move, ...(hasSwapRule ? ["swap"] : [])]);
  const knowledge = known.get(key) ?? new Knowledge();
  known.delete(key);
  if (known.size >= MOST_POSITIONS) known.delete(byWorth()[0][0]);
  known.set(key, knowledge);
  return knowledge;
}

/** What the user waited for is the last to go. */
function byWorth() {
  return [...known].sort(([, a], [, b]) => Number(!!a.report) - Number(!!b.report));
}

/** Takes up what this tab had proven, and stores it whenever the page may be about to go. */
export function keepKnowledge() {
  for (const [key, proofs] of recall("sessionStorage", "analyse.proven") ?? []) {
    const knowledge = new Knowledge();
    knowledge.addProofs(proofs);
    knowledge.report = proofs.report;
    known.set(key, knowledge);
  }
  const store = () => {
    const proven = byWorth().filter(([, each]) => each.report || each.winner || each.losses.size);
    const entries = proven
      .slice(-MOST_STORED)
      .map(([key, { winner, wins, losses, report }]) => [
        key,
        { winner, proven_wins: [...wins], proven_losses: [...losses], report },
      ]);
    remember("sessionStorage", "analyse.proven", entries);
  };
  addEventListener("pagehide", store);
  document.addEventListener("visibilitychange", store);
}

/** @typedef {{complete: boolean, nodes: number, seconds: number}} Report */

/**
 * Whose estimates a result has. A server without another engine says nothing.
 * @typedef {{engine?: string | null, engine_failure?: string | null}} Credit
 */

/** @typedef {{cell: string, win_rate: number, proven: boolean, visits: number, swapped: boolean}} Appraisal */

/** @typedef {{win_rate: number, proven: boolean, recommended: boolean}} Swap */

/**
 * @typedef {object} Facts
 * @property {string[]} mustplay
 * @property {{cell: string, kind: string, by: any}[]} inferior
 * @property {{player: Player, ends: string[], carrier: string[], key: string | null, template: string | null}[]} connections
 */

/** @param {Credit} credit */
export function byline({ engine, engine_failure }) {
  if (engine === undefined) return "";
  if (engine) return `The estimates are by ${engine}, and the proofs by hexproof.`;
  return engine_failure ? `${engine_failure}.` : "The proofs and any estimates are by hexproof.";
}

export class Knowledge {
  /** @type {Player | null} */
  winner = null;
  /** @type {Set<string>} */
  wins = new Set();
  /** @type {Set<string>} */
  losses = new Set();
  /** @type {number | null} The mover's chance, as estimated. */
  chance = null;
  /** @type {Swap | null} What a swap is worth, if the mover may make one. */
  swap = null;
  /** Whether the book has given the winner. */
  isFromBook = false;
  /** @type {Credit} */
  credit = {};
  /** @type {Appraisal[]} */
  #guesses = [];
  /** @type {Facts | null} */
  facts = null;
  /** Whether an analysis has run its course, or a search has settled every move. */
  isDone = false;
  /** @type {Report | null} How far the last Solve came. */
  report = null;

  /**
   * @param {{winner: Player | null, win_rate: number, moves: Appraisal[], from_book: boolean, swap: Swap | null} & Credit} analysis
   * @param {boolean} isOpening Whether it is of first stones under the swap rule. The book's have no visits.
   */
  addAnalysis({ winner, win_rate, moves, from_book, swap, engine, engine_failure }, isOpening) {
    if (!this.swap?.proven) this.swap = swap;
    this.isFromBook ||= from_book && !!winner;
    this.credit = { engine, engine_failure };
    this.winner ??= winner;
    if (!winner) this.chance = win_rate;
    for (const { cell, proven, win_rate } of moves)
      if (proven) (win_rate === 1 ? this.wins : this.losses).add(cell);
    this.#guesses = moves.filter(
      ({ proven, visits, swapped }) => !proven && !swapped && (isOpening || visits > 0),
    );
  }

  /** @param {{winner: Player | null, proven_wins: string[], proven_losses: string[]}} proofs */
  addProofs({ winner, proven_wins, proven_losses }) {
    this.winner ??= winner;
    for (const cell of proven_wins) this.wins.add(cell);
    for (const cell of proven_losses) this.losses.add(cell);
  }

  /** The best of the moves that are not proven. */
  guesses() {
    return this.#guesses
      .filter(({ cell }) => !this.wins.has(cell) && !this.losses.has(cell))
      .slice(0, 8);
  }
}
