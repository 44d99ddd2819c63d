// Who wins after each first move.

import { sidesOf } from "../board/geometry.js";
import { legend, marking } from "../board/marks.js";
import { ask } from "../common/api.js";
import { card } from "../common/controls.js";
import { html } from "../common/dom.js";
import { count, nameOf, proven } from "../common/words.js";

/** @import {Player} from "../common/types.js" */

/** @typedef {{size: string, openings: Record<string, Player>, proofs: Record<string, {id: string | null, steps: number | null}>}} Openings */

const LONGEST_SIDE = 9;

/** @type {import("./first-moves.js").Subject<Openings>} */
export const PROVEN_MAP = {
  key: "map",
  proviso: "",
  sides: (size) => [1, Math.max(LONGEST_SIDE, ...sidesOf(size))],
  fetch: (size, signal) => ask("openings", { size }, signal),
  marks: marksOf,
  caption,
  card: mapCard,
  proof: (map, cell) => map.proofs[cell].id,
};

/** @param {Openings} map */
function isShipped({ proofs }) {
  return proofs.a1.id !== null;
}

/**
 * @param {Openings} map
 * @param {Player} player
 */
function wonBy({ openings }, player) {
  return Object.keys(openings).filter((cell) => openings[cell] === player);
}

/** @param {Openings} map */
function marksOf(map) {
  return [
    ...marking(wonBy(map, "black"), { kind: "win", says: "proven win" }),
    ...marking(wonBy(map, "white"), { kind: "loss", says: "proven loss" }),
  ];
}

/**
 * @param {Openings} map
 * @param {string | null} cell The one that is pointed at.
 */
function caption(map, cell) {
  if (!cell)
    return `Pick an opening, and ${isShipped(map) ? "try to beat its proof" : "analyse it"}.`;
  const { steps } = map.proofs[cell];
  const ground = steps === null ? "a verdict from the book" : `a proof of ${count(steps, "step")}`;
  return `${cell}: ${nameOf(map.openings[cell])} wins, by ${ground}.`;
}

/** @param {Openings} map */
function mapCard(map) {
  const moves = count(Object.keys(map.openings).length, "first move");
  const origin = isShipped(map)
    ? "which was checked as this page was drawn."
    : `which was checked before this program was built, and but for the centre is too large to come with it. To make them all again: hexproof openings ${map.size} --proofs DIR`;
  return card(
    "The map",
    html(
      "p",
      {},
      proven(`${nameOf("black")} wins with ${wonBy(map, "black").length} of the ${moves}.`),
    ),
    legend(
      [{ kind: "win" }, `${nameOf("black")} wins by opening here`],
      [{ kind: "loss" }, `${nameOf("white")} wins after this opening`],
    ),
    html(
      "p",
      { class: "faint" },
      `Nash proved that the first player wins on a square board, and named no move. Each cell here has a proof, ${origin}`,
    ),
    html(
      "p",
      {},
      "Larger proofs to beat: the centre of ",
      html("a", { href: "#proof=8x8-e4" }, "8×8"),
      ", and of ",
      html("a", { href: "#proof=9x9-e5" }, "9×9"),
      ".",
    ),
    html(
      "p",
      { class: "faint" },
      "With the swap rule, the second player takes over a winning opening, and plays on after any other.",
    ),
  );
}
