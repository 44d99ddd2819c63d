// Sheets of puzzles and pads of blank boards, shown as they will be printed.

import { Board } from "../board/board.js";
import { marking } from "../board/marks.js";
import { search, superseding } from "../common/api.js";
import {
  button,
  card,
  checkbox,
  field,
  numbers,
  row,
  select,
  sizeFields,
} from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { attempt } from "../common/notices.js";
import { recall } from "../common/storage.js";
import { onViewChange } from "../common/view.js";
import { nameOf } from "../common/words.js";
import { classics, composed, gameOf } from "./collection.js";

/** @import {Scene} from "../board/board.js" */
/** @import {Child} from "../common/dom.js" */
/** @import {Puzzle} from "./collection.js" */

/** @type {Record<string, [number, number]>} For each number of boards on a page, its columns and rows. */
const GRIDS = { 1: [1, 1], 2: [1, 2], 6: [2, 3], 8: [2, 4], 15: [3, 5] };
const SOLVING_SECONDS = 10;

/** @param {AbortSignal} signal */
export async function showPrinting(signal) {
  const own = recall("sessionStorage", "puzzles.own");
  /** @type {Record<string, Puzzle[]>} */
  const sets = {
    "The composed puzzles": composed(),
    "Hein's puzzles": await classics(signal),
    "Your own puzzle": own?.black.length || own?.white.length ? [{ ...own, title: "" }] : [],
  };
  const names = [
    ...Object.keys(sets).filter((name) => sets[name].length > 0),
    "A pad of blank boards",
  ];
  const choice = {
    set: names[0],
    size: "11x11",
    pages: "1",
    each: names[0] === "Hein's puzzles" ? "2" : "6",
    hasSolutions: true,
  };
  const [papers, nextSignal] = [html("div", { class: "papers" }), superseding()];
  const show = () =>
    attempt(async () => {
      const [puzzles, own] = [sets[choice.set], AbortSignal.any([signal, nextSignal()])];
      [forPads.hidden, forSheets.hidden] = [!!puzzles, !puzzles];
      if (!puzzles) return fill(papers, pad(choice.size, Number(choice.pages), choice.each, own));
      fill(papers, sheet(puzzles, choice.each, own));
      if (choice.hasSolutions) papers.append(...(await solutions(puzzles, own)));
    });
  /** @param {keyof typeof choice} name */
  const setting = (name) => (/** @type {string | boolean} */ value) => {
    Object.assign(choice, { [name]: value });
    show();
  };
  /** @param {string[]} values */
  const options = (values) =>
    values.map((value) => /** @type {[string, string]} */ ([value, value]));
  const forSheets = checkbox("Solutions, on a page of their own", true, setting("hasSolutions"));
  const forPads = html(
    "div",
    { class: "fields" },
    sizeFields(choice.size, [2, 19], setting("size")),
    field("Pages", select(numbers(1, 10), choice.pages, setting("pages"))),
  );
  onViewChange(show, signal);
  show();
  return html(
    "div",
    { class: "workbench printing" },
    html("h1", { class: "unseen" }, "Print puzzles and boards"),
    papers,
    card(
      "Print",
      field("What to print", select(options(names), choice.set, setting("set"))),
      field("Boards on a page", select(options(Object.keys(GRIDS)), choice.each, setting("each"))),
      forSheets,
      forPads,
      row(button("Print…", () => print(), { class: "primary" })),
      html(
        "p",
        { class: "faint" },
        "Piet Hein sold the game as pads of boards, to be played with a pencil.",
      ),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {Child} caption
 * @param {AbortSignal} signal
 */
function figure(scene, caption, signal, isFigure = false) {
  const board = new Board({ signal, isFigure });
  board.show(scene);
  return html("figure", {}, board.element, html("figcaption", {}, caption));
}

/**
 * @param {string} title
 * @param {HTMLElement[]} figures
 * @param {string} each
 */
function pagesOf(title, figures, each, hasRules = true) {
  const [columns, rows] = GRIDS[each];
  const [first, second] = [nameOf("black"), nameOf("white")];
  const note = `Take turns to fill one empty cell. ${first} joins the two ${first.toLowerCase()} edges, and ${second} the two ${second.toLowerCase()} ones.`;
  return Array.from({ length: Math.ceil(figures.length / Number(each)) }, (_, page) => {
    const grid = html("div", {}, figures.slice(page * Number(each), (page + 1) * Number(each)));
    grid.style.gridTemplate = `repeat(${rows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))`;
    return html(
      "div",
      { class: "paper" },
      html("h2", {}, title),
      hasRules && html("p", {}, note),
      grid,
    );
  });
}

/**
 * @param {Puzzle[]} puzzles
 * @param {string} each
 * @param {AbortSignal} signal
 */
function sheet(puzzles, each, signal) {
  const figures = puzzles.map((puzzle, index) => {
    const isVouchedFor = puzzle.credit || puzzle.winning_moves;
    const about = puzzle.credit
      ? `${puzzle.title}: ${puzzle.credit}.`
      : puzzle.difficulty && `(${puzzle.difficulty})`;
    return figure(
      puzzle,
      [
        html(
          "b",
          {},
          `${index + 1}. ${nameOf(puzzle.to_move)} to play${isVouchedFor ? " and win" : ""}. `,
        ),
        about,
      ],
      signal,
    );
  });
  return pagesOf("Hex puzzles", figures, each);
}

/**
 * @param {Puzzle[]} puzzles
 * @param {AbortSignal} signal
 */
async function solutions(puzzles, signal) {
  const figures = [];
  for (const [index, puzzle] of puzzles.entries()) {
    const request = { game: gameOf(puzzle), seconds: SOLVING_SECONDS };
    /** @type {string[] | null} */
    const moves =
      puzzle.winning_moves ??
      (await search("solve", request, { signal }).then((report) =>
        report.complete ? report.proven_wins : null,
      ));
    const answer = moves ? moves.join(" or ") || "No move wins" : "Not solved";
    figures.push(
      figure(
        { ...puzzle, marks: marking(moves ?? [], { kind: "win" }) },
        `${index + 1}. ${answer}`,
        signal,
        true,
      ),
    );
  }
  signal.throwIfAborted();
  return pagesOf("Solutions", figures, "15", false);
}

/**
 * @param {string} size
 * @param {number} pages
 * @param {string} each
 * @param {AbortSignal} signal
 */
function pad(size, pages, each, signal) {
  const names = () =>
    html(
      "div",
      { class: "names" },
      html("span", {}, nameOf("black")),
      html("span", {}, nameOf("white")),
    );
  const figures = Array.from({ length: pages * Number(each) }, () =>
    figure({ size }, names(), signal),
  );
  return pagesOf("Hex", figures, each);
}
