// The puzzles to choose from, and the form that composes more.

import { Board } from "../board/board.js";
import { search } from "../common/api.js";
import {
  button,
  card,
  enable,
  field,
  numbers,
  row,
  select,
  sizeFields,
} from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { attempt } from "../common/notices.js";
import { recall, remember } from "../common/storage.js";
import { onViewChange } from "../common/view.js";
import { count, nameOf, sizeName } from "../common/words.js";
import { addressOf, classics, composed, isSolved, keep } from "./collection.js";

/** @import {Puzzle} from "./collection.js" */

/** @type {[string, string][]} */
const GRADES = [
  ["", "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

/** @param {AbortSignal} signal */
export async function showGallery(signal) {
  const known = await classics(signal);
  const [old, fresh] = [html("div", { class: "tiles" }), html("div", { class: "tiles" })];
  const none = html("p", { class: "faint" });
  const show = () => {
    fill(
      old,
      known.map((puzzle) => tile(puzzle, signal)),
    );
    fill(
      fresh,
      composed().map((puzzle) => tile(puzzle, signal)),
    );
    fill(none, composed().length === 0 && "None yet. Pick a board and press Compose.");
  };
  show();
  onViewChange(show, signal);
  return html(
    "div",
    { class: "workbench" },
    html(
      "div",
      { class: "stack" },
      html("h1", { class: "unseen" }, "Puzzles"),
      html("h2", {}, "From the inventor of Hex"),
      html(
        "p",
        { class: "faint" },
        [...new Set(known.map(({ credit }) => `${credit}.`))].join(" "),
      ),
      old,
      html("h2", {}, "Composed for you"),
      none,
      fresh,
    ),
    composer(show, signal),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
function tile(puzzle, signal) {
  const board = new Board({ isFigure: true, signal, label: sizeName(puzzle.size) });
  board.show(puzzle);
  return html(
    "a",
    { class: "card", href: addressOf(puzzle) },
    board.element,
    html("b", {}, puzzle.title),
    html(
      "span",
      { class: "faint" },
      isSolved(puzzle) ? "✓ Solved" : `${nameOf(puzzle.to_move)} to play and win`,
    ),
  );
}

/**
 * @param {() => unknown} onComposed
 * @param {AbortSignal} signal
 */
function composer(onComposed, signal) {
  const order = {
    size: "6x6",
    difficulty: "",
    count: "6",
    ...recall("localStorage", "puzzles.order"),
  };
  /** @param {string} name */
  const setting = (name) => (/** @type {string} */ value) =>
    remember("localStorage", "puzzles.order", Object.assign(order, { [name]: value }));
  const seed = html("input", {
    type: "number",
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    placeholder: "Any",
  });
  const outcome = html("p", { role: "status" });
  let stopper = new AbortController();
  /** @param {boolean} isRunning */
  const showRunning = (isRunning) => {
    enable(begin, !isRunning);
    stop.hidden = !isRunning;
  };
  const compose = async () => {
    if (!seed.reportValidity()) return;
    stopper = new AbortController();
    showRunning(true);
    const request = {
      size: order.size,
      count: Number(order.count),
      difficulty: order.difficulty || undefined,
      seed: seed.value ? seed.valueAsNumber : undefined,
    };
    /** @param {{composed: number}} progress */
    const onProgress = ({ composed }) =>
      fill(outcome, `Composing: ${composed} of ${request.count}…`);
    const onWaiting = () => fill(outcome, "Waiting for the server's other searches…");
    const result = await search("puzzle-new", request, {
      signal,
      stop: stopper.signal,
      onProgress,
      onWaiting,
    }).finally(() => {
      showRunning(false);
      fill(outcome);
    });
    /** @type {Puzzle[]} */
    const puzzles = result.puzzles;
    if (puzzles.length > 0)
      keep(
        puzzles.map((puzzle, index) => ({
          ...puzzle,
          title: `No. ${index + 1}, ${puzzle.difficulty}`,
        })),
      );
    fill(
      outcome,
      `${result.complete ? "Composed" : "Stopped with"} ${count(puzzles.length, "puzzle")} from seed ${result.seed}.`,
    );
    onComposed();
  };
  const begin = button("Compose", () => attempt(compose), { class: "primary" });
  const stop = button("Stop", () => stopper.abort(), { hidden: true });
  return card(
    "Compose",
    html(
      "p",
      { class: "faint" },
      "Each has exactly one winning move, and no stone that could be spared. The same seed gives the same puzzles.",
    ),
    html(
      "div",
      { class: "fields" },
      sizeFields(order.size, [3, 11], setting("size")),
      field("Difficulty", select(GRADES, order.difficulty, setting("difficulty"))),
      field("How many", select(numbers(1, 24), order.count, setting("count"))),
      field("Seed", seed),
    ),
    row(begin, stop),
    outcome,
  );
}
