// Who wins after each first move.

import { Board } from "../board/board.js";
import { legend, marking } from "../board/marks.js";
import { ask, superseding } from "../common/api.js";
import { card, sizeFields, workbench } from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { attempt } from "../common/notices.js";
import { setAddress } from "../common/storage.js";
import { onViewChange } from "../common/view.js";
import { count, nameOf, proven, sizeName } from "../common/words.js";

/** @import {Player} from "../common/types.js" */

/** @typedef {{size: string, openings: Record<string, Player>, proofs: Record<string, {id: string | null, steps: number}>}} Openings */

/**
 * @param {string} size
 * @param {AbortSignal} signal
 */
export async function showMap(size, signal) {
  /** @type {Openings} */
  let map = await ask("openings", { size }, signal);
  const [title, tally, key] = [html("h1"), html("p"), html("div")];
  const about = html("p", { class: "faint" });
  const remark = html("p", { class: "remark" });
  const isShipped = () => map.proofs.a1.id !== null;
  /** @param {string | null} cell */
  const onPoint = (cell) =>
    fill(
      remark,
      cell
        ? `${cell}: ${nameOf(map.openings[cell])} wins, by a proof of ${count(map.proofs[cell].steps, "step")}.`
        : `Pick an opening, and ${isShipped() ? "try to beat its proof" : "analyse it"}.`,
    );
  const board = new Board({
    signal,
    onPoint,
    onPick: (cell) =>
      location.assign(
        isShipped() ? `#proof=${map.proofs[cell].id}` : `/analyse#${map.size},${cell}`,
      ),
  });

  const show = () => {
    const cells = Object.keys(map.openings);
    const [wins, losses] = ["black", "white"].map((player) =>
      cells.filter((cell) => map.openings[cell] === player),
    );
    const marks = [
      ...marking(wins, { kind: "win", says: "proven win" }),
      ...marking(losses, { kind: "loss", says: "proven loss" }),
    ];
    board.show({ size: map.size, marks, hand: "any" });
    fill(title, `The openings of ${sizeName(map.size)}`);
    fill(
      tally,
      proven(
        `${nameOf("black")} wins with ${wins.length} of the ${count(cells.length, "first move")}.`,
      ),
    );
    fill(
      key,
      legend(
        [{ kind: "win" }, `${nameOf("black")} wins by opening here`],
        [{ kind: "loss" }, `${nameOf("white")} wins after this opening`],
      ),
    );
    const origin = isShipped()
      ? "which was checked as this page was drawn."
      : `which was checked before this program was built, and is too large to come with it. To make them all again: hexproof openings ${map.size} --proofs DIR`;
    fill(
      about,
      `Nash proved that the first player wins on a square board, and named no move. Each cell here has a proof, ${origin}`,
    );
    onPoint(null);
  };
  const nextSignal = superseding();
  /** @param {string} chosen */
  const change = (chosen) =>
    attempt(async () => {
      map = await ask("openings", { size: chosen }, AbortSignal.any([signal, nextSignal()]));
      setAddress({ map: chosen });
      document.querySelector(".tabs [aria-current]")?.setAttribute("href", location.hash);
      show();
    });
  onViewChange(show, signal);
  show();
  return workbench(
    [title, board.element, remark],
    [
      card("Board", html("div", { class: "fields" }, sizeFields(map.size, [1, 8], change))),
      card(
        "The map",
        tally,
        key,
        about,
        html(
          "p",
          { class: "faint" },
          "With the swap rule, the second player takes over a winning opening, and plays on after any other.",
        ),
      ),
    ],
  );
}
