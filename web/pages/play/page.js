// Play: a game against the computer, or between two people.

import { Board } from "../board/board.js";
import { ask, search, sentence, superseding } from "../common/api.js";
import { button, card, enable, row, workbench } from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { framed } from "../common/framed.js";
import { analyseLink } from "../common/handover.js";
import { legalStart } from "../common/lines.js";
import { announce, attempt, dismiss } from "../common/notices.js";
import { shareButton } from "../common/sharing.js";
import { isEmbedded, pageAddress } from "../common/site.js";
import {
  addressFields,
  fragment,
  leaveAddress,
  recall,
  remember,
  setAddress,
} from "../common/storage.js";
import { onViewChange } from "../common/view.js";
import {
  chip,
  estimated,
  FROM_THE_BOOK,
  moveName,
  nameOf,
  other,
  proven,
  roughly,
  sizeName,
  standing,
} from "../common/words.js";
import { beforeUndo, gameOf, matchFields, readMatch, suited } from "./match.js";
import { settingsForm } from "./settings.js";

/** @import {Mark} from "../board/marks.js" */
/** @import {Child} from "../common/dom.js" */
/** @import {GameNode, Position} from "../common/types.js" */
/** @import {Match} from "./match.js" */

/** A reply that came at once would look like part of the click. */
const LEAST_PAUSE = 250;

let { match } = readMatch(new URLSearchParams());
let nextMatch = match;
/** @type {Position | null} Null while the server is asked. */
let position = null;
/** @type {Mark[]} */
let marks = [];
/** Whether the server failed to answer, so that a click should ask again. */
let isStalled = false;
/** Whether only a part of the address is shown. It stays as it is until the user goes on. */
let isCutShort = false;
/** @type {GameNode[]} Where a frame starts again: the moves of its address, unless they end the game. */
let opening = [];
/** A game keeps one seed, so that a level's lapses come in spells. */
let seed = drawSeed();
const nextSignal = superseding();

const board = new Board({ onPick: pick });
const status = html("p", { class: "status", role: "status" });
const remark = html("p", { class: "remark", role: "status" });
const goal = html("p");
const form = html("div");
const pending = html("p", { class: "faint" });
const swap = button("Swap", () => play("swap-pieces"), { class: "primary", hidden: true });
const goOn = button("Go on from here", () => proceed(match.moves), { hidden: true });
const hint = button("Hint", () => attempt(giveHint));
const undo = button("Undo", () => proceed(beforeUndo(match) ?? []));
const resign = button("Resign", giveUp);
const again = button("Start again", () => proceed(opening));
const analyse = analyseLink("Analyse", () => {
  const game = gameOf(match);
  if (match.hasSwapRule) game.nodes[0].properties = [["RU", ["swap"]]];
  return game;
});

/** @param {HTMLElement} main */
export function start(main) {
  const controls = [goOn, swap, hint, undo, again];
  fill(
    main,
    html("h1", { class: "unseen" }, "Play Hex"),
    isEmbedded ? framed({ heading: status, board: board.element, remark, controls }) : fullPage(),
  );
  onViewChange(() => {
    showSettings();
    show();
  });
  addEventListener("hashchange", () => begin(addressFields()));
  const stored = new URLSearchParams(recall("sessionStorage", "play") ?? "");
  return begin(location.hash ? addressFields() : stored);
}

function fullPage() {
  const newGame = button(
    "New game",
    () => {
      // Back returns to the game that is left.
      if (match.moves.length > 0 && !isCutShort) leaveAddress();
      match = suited(nextMatch);
      showSettings();
      proceed([]);
    },
    {
      class: "primary",
    },
  );
  const swapRule =
    "With the swap rule, the second player may answer the first stone by taking it over, mirrored.";
  return workbench(
    [
      status,
      board.element,
      remark,
      row(goOn, swap, hint, undo, resign, analyse, shareButton(offer)),
    ],
    [
      card("New game", form, row(newGame), pending),
      card(
        "How to play",
        goal,
        html(
          "p",
          { class: "faint" },
          `Take turns to put a stone on any empty cell. There are no draws. ${swapRule}`,
        ),
        html(
          "p",
          { class: "faint" },
          "By keyboard: Tab to the board, move with the arrows, and play with Enter.",
        ),
      ),
    ],
  );
}

/** @returns {import("../common/sharing.js").Offer} */
function offer() {
  /** @param {GameNode[]} moves */
  const hashOf = (moves) => `#${fragment(matchFields({ ...match, moves }))}`;
  const side =
    match.you === "both" ? "both sides" : `${nameOf(match.you)} against the computer, as you do`;
  return {
    what: "this game",
    folder: "play",
    hash: hashOf([]),
    withMoves: match.moves.length > 0 ? hashOf(match.moves) : undefined,
    prefersMoves: true,
    frameTitle: `A game of Hex on ${sizeName(match.size)}`,
    note: `Whoever opens it plays ${side}, on a board of their own.`,
  };
}

/**
 * Takes up the game of an address, as far as it can be played.
 * @param {URLSearchParams} fields
 * @returns {Promise<void>}
 */
function begin(fields) {
  const signal = nextSignal();
  const { match: wanted, faults } = readMatch(fields);
  position = null;
  /** @param {GameNode[]} moves */
  const look = (moves) => ask("position", { game: gameOf({ ...wanted, moves }) }, signal);
  const work = async () => {
    const { moves, answer, refusal } = await legalStart(wanted.moves, look);
    match = nextMatch = { ...wanted, moves };
    opening = answer.winner || answer.resigned ? [] : moves;
    isCutShort = false;
    showSettings();
    if (refusal) {
      const cause = refusal.details.error.replace(/^move \d+: /, "");
      faults.push(`move ${moves.length + 1} of the address cannot be played: ${cause}`);
    }
    if (faults.length === 0) return proceed(moves);
    [position, marks, isStalled, isCutShort] = [answer, [], false, true];
    dismiss();
    show();
    const message = sentence(faults.join("; "));
    fill(remark, html("span", { class: "fault" }, message));
  };
  return attempt(work, () => begin(fields));
}

function showSettings() {
  /**
   * @param {Match} settings
   * @param {boolean} isLevel
   */
  const change = (settings, isLevel) => {
    nextMatch = settings;
    // Until a person has moved there is no game to lose.
    if (beforeUndo(match) === null) {
      match = suited(settings);
      proceed([]);
      return;
    }
    if (isLevel) match = suited({ ...match, level: settings.level });
    if (!isCutShort) save();
    const level = match.level === "perfect" ? "the perfect level" : `level ${match.level}`;
    const now = match.you !== "both" && `This game goes on at ${level}. `;
    fill(pending, now, "The other settings apply to the next game.");
  };
  fill(form, settingsForm(nextMatch, change));
  fill(pending);
}

function save() {
  // Back returns to the address that could not be played.
  if (isCutShort) leaveAddress();
  isCutShort = false;
  setAddress(matchFields(match));
  remember("sessionStorage", "play", fragment(matchFields(match)));
}

function isOver() {
  return !!(position?.winner || position?.resigned);
}

function isYourTurn() {
  return !!position && !isOver() && (match.you === "both" || match.you === position.to_move);
}

/** @param {string} cell */
function pick(cell) {
  if (isStalled) proceed(match.moves);
  if (!position || !isYourTurn() || [...position.black, ...position.white].includes(cell)) return;
  board.anticipate(cell);
  play(cell);
}

/** @param {string} move */
function play(move) {
  if (position) proceed([...match.moves, { player: position.to_move, move }]);
}

function giveUp() {
  if (position)
    proceed([
      ...match.moves,
      { player: match.you === "both" ? position.to_move : match.you, move: "resign" },
    ]);
}

/**
 * Makes these the moves of the game, and lets the computer reply if it is its turn.
 * @param {GameNode[]} moves
 * @param {Child[]} comment
 * @returns {Promise<void>}
 */
function proceed(moves, ...comment) {
  const signal = nextSignal();
  if (moves.length === 0 || moves === opening) seed = drawSeed();
  [match, position, marks, isStalled] = [{ ...match, moves }, null, [], false];
  board.element.dataset.hand = "none";
  save();
  fill(remark, ...comment);
  const work = async () => {
    try {
      position = await ask("position", { game: gameOf(match) }, signal);
      dismiss();
      show();
      const last = moves.at(-1);
      if (last?.player && last.move) announce(`${nameOf(last.player)}: ${moveName(last.move)}`);
      if (!isOver() && !isYourTurn()) await reply(signal);
    } catch (error) {
      if (signal.aborted) return;
      isStalled = true;
      fill(status, "The game is held up.");
      fill(remark);
      throw error;
    }
  };
  return attempt(work, () => proceed(match.moves));
}

function drawSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}

/**
 * @param {string} level
 * @param {AbortSignal} signal
 */
function think(level, signal) {
  const request = {
    game: gameOf(match),
    level: Number(level) || level,
    swap_rule: match.hasSwapRule,
    seed,
  };
  return search("move", request, {
    signal,
    onWaiting: () => fill(remark, "Waiting for other games…"),
  });
}

/** @param {AbortSignal} signal */
async function reply(signal) {
  const [{ move, winner, slip }] = await Promise.all([
    think(match.level, signal),
    new Promise((done) => setTimeout(done, LEAST_PAUSE)),
  ]);
  signal.throwIfAborted();
  if (!position) return;
  const player = position.to_move;
  /** @type {Child[]} */
  const comment = [
    move === "swap-pieces" && "The computer swaps: your stone is now its own, mirrored. ",
  ];
  if (slip) {
    const instead = slip.winning === "swap-pieces" ? "swapping" : slip.winning;
    comment.push(
      proven(
        `You left the winning path: ${instead} wins, and ${moveName(slip.played)} loses. Undo to try again.`,
      ),
    );
  } else if (match.level === "perfect" && winner) {
    comment.push(
      proven(winner === player ? "The computer wins from here." : "You can win from here."),
    );
  }
  await proceed([...match.moves, { player, move }], ...comment);
  if (isOver() && !slip) fill(remark);
}

async function giveHint() {
  if (!isYourTurn()) return;
  const [signal, mover] = [nextSignal(), position?.to_move];
  fill(remark, "Looking for a good move…");
  const { move, winner, win_rate, from_book } = await think("10", signal).catch((error) => {
    if (!signal.aborted) fill(remark);
    throw error;
  });
  dismiss();
  const advice = move === "swap-pieces" ? "Swapping" : move;
  const wins = winner === mover;
  const source = from_book && ` ${FROM_THE_BOOK}`;
  if (wins) fill(remark, proven(`${advice} wins.`, source));
  else if (winner)
    fill(
      remark,
      proven(
        `Every move loses against best play. ${advice} makes the other side work for it.`,
        source,
      ),
    );
  else if (win_rate === null)
    fill(remark, estimated(`${advice} is the most even opening under the swap rule.`));
  else fill(remark, estimated(`${advice} looks best, with a chance of ${roughly(win_rate)}.`));
  marks = [{ cell: move, kind: wins ? "win" : winner ? "circle" : "guess", says: "hint" }];
  show();
}

function show() {
  if (!position) return;
  const { you } = match;
  const winner = position.winner ?? (position.resigned && other(position.resigned));
  board.show({ ...position, marks, hand: isYourTurn() ? position.to_move : null });
  const aside = winner
    ? winner === you
      ? " · well played"
      : ""
    : isYourTurn()
      ? " · your turn"
      : isCutShort
        ? ""
        : " · thinking…";
  fill(status, standing(position), you !== "both" && html("span", { class: "faint" }, aside));
  /** @param {"black" | "white"} player */
  const task = (player) =>
    html(
      "span",
      {},
      chip(player),
      `${player === you ? "You are " : ""}${nameOf(player)}: join the two ${nameOf(player).toLowerCase()} edges.`,
    );
  fill(goal, task("black"), html("br"), task("white"));
  // A frame has no card with the rules, and may begin in the middle of a game.
  const isUnexplained = isEmbedded && !remark.textContent;
  if (
    (match.moves.length === 0 || isUnexplained) &&
    you !== "both" &&
    isYourTurn() &&
    marks.length === 0 &&
    !isCutShort
  ) {
    fill(remark, `Pick any cell. You win by joining the two ${nameOf(you).toLowerCase()} edges.`);
  }
  goOn.hidden = !isCutShort || isOver() || isYourTurn();
  swap.hidden = !(isYourTurn() && match.hasSwapRule && position.can_swap);
  enable(hint, isYourTurn());
  enable(undo, beforeUndo(match) !== null);
  enable(again, JSON.stringify(match.moves) !== JSON.stringify(opening));
  enable(resign, !isOver());
  analyse.href = pageAddress("analyse", new URL(position.link).hash);
}
