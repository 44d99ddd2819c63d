// Setting up a puzzle of one's own, and having it checked.

import { Board } from "../board/board.js";
import { cellsOf, sidesOf } from "../board/geometry.js";
import { ask, lineOf, Refusal, search, superseding } from "../common/api.js";
import {
  button,
  card,
  enable,
  field,
  row,
  select,
  sizeFields,
  workbench,
} from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { exportDialog } from "../common/exporting.js";
import { attempt } from "../common/notices.js";
import { acceptRecords, openDialog } from "../common/opening.js";
import { fragment, recall, remember, setAddress } from "../common/storage.js";
import { onViewChange } from "../common/view.js";
import { chip, nameOf } from "../common/words.js";
import { fieldsOf, gameOf, stonesIn } from "./collection.js";
import { findings, marksOf } from "./findings.js";

/** @import {Game, Player, Stones} from "../common/types.js" */
/** @import {Check} from "./findings.js" */

const LONGEST_SIDE = 19;
/** @type {Player[]} */
const PLAYERS = ["black", "white"];

/**
 * @param {URLSearchParams} fields
 * @param {AbortSignal} signal
 */
export async function showEditor(fields, signal) {
  const isGiven = fields.has("size");
  const wanted = (!isGiven && recall("sessionStorage", "puzzles.own")) || stonesIn(fields);
  const editor = new Editor(await ask("position", { game: gameOf(wanted) }, signal), signal);
  if (isGiven && fields.has("black")) editor.check();
  return editor.element;
}

class Editor {
  #signal;
  #nextSignal = superseding();
  /** @type {Stones} */
  #stones;
  /** @type {Stones[]} */
  #earlier = [];
  /** @type {Player} */
  #hand = "black";
  /** @type {Check | null} */
  #found = null;
  /** @type {AbortController | null} */
  #stopper = null;
  #board;
  #hands = PLAYERS.map((player) =>
    button("", () => {
      this.#hand = player;
      this.#show();
    }),
  );
  #undo = button("Undo", () => this.#put(this.#earlier.pop() ?? this.#stones, true));
  #begin = button("Check", () => this.check(), { class: "primary" });
  #stop = button("Stop", () => this.#stopper?.abort());
  #settings = html("div", { class: "fields" });
  #results = html("div", { class: "stack" });
  #activity = html("p", { class: "faint", role: "status" });

  /**
   * @param {Stones} stones
   * @param {AbortSignal} signal
   */
  constructor(stones, signal) {
    this.#stones = stones;
    this.#signal = signal;
    this.#board = new Board({ signal, onPick: (cell) => this.#toggle(cell) });
    const clear = button("Clear", () => this.#change({ black: [], white: [] }));
    this.element = workbench(
      [
        html("h1", {}, "Your puzzle"),
        this.#board.element,
        row(...this.#hands, this.#undo, clear),
        html("p", { class: "faint" }, "Click a cell to add a stone, and a stone to take it away."),
      ],
      [
        card(
          "Is it sound?",
          this.#settings,
          row(
            this.#begin,
            this.#stop,
            button("Open…", () => openDialog((record) => this.#open(record))),
            button("Export…", () => attempt(() => this.#export())),
          ),
          this.#activity,
        ),
        this.#results,
      ],
    );
    acceptRecords((record) => this.#open(record), signal);
    onViewChange(() => this.#showAll(), signal);
    this.#put(stones, true);
  }

  check() {
    return attempt(async () => {
      const [signal, stopper] = [
        AbortSignal.any([this.#signal, this.#nextSignal()]),
        new AbortController(),
      ];
      this.#stopper = stopper;
      this.#show();
      /** @param {{seconds: number}} progress */
      const onProgress = ({ seconds }) =>
        fill(this.#activity, seconds >= 1 && `Checking, for ${Math.floor(seconds)} s…`);
      const onWaiting = () => fill(this.#activity, "Waiting for the server's other searches…");
      try {
        this.#found = await search(
          "puzzle-check",
          { game: gameOf(this.#stones) },
          { signal, stop: stopper.signal, onProgress, onWaiting },
        );
      } finally {
        if (!signal.aborted) {
          this.#stopper = null;
          this.#showAll();
        }
      }
    });
  }

  /** @param {string} cell */
  #toggle(cell) {
    const owner = PLAYERS.find((player) => this.#stones[player].includes(cell));
    const stones = this.#stones[owner ?? this.#hand];
    this.#change({
      [owner ?? this.#hand]: owner ? stones.filter((own) => own !== cell) : [...stones, cell],
    });
  }

  /**
   * @param {Partial<Stones>} change
   * @param {boolean} [isNew] Whether the fields must follow it.
   */
  #change(change, isNew = false) {
    const { size, black, white, to_move } = { ...this.#stones, ...change };
    /** @param {string[]} stones */
    const onBoard = (stones) => cellsOf(size).filter((cell) => stones.includes(cell));
    this.#earlier.push(this.#stones);
    this.#put({ size, black: onBoard(black), white: onBoard(white), to_move }, isNew);
  }

  /**
   * Whatever was found belongs to the stones that were there before.
   * @param {Stones} stones
   * @param {boolean} isNew
   */
  #put({ size, black, white, to_move }, isNew) {
    this.#nextSignal();
    [this.#stones, this.#found, this.#stopper] = [{ size, black, white, to_move }, null, null];
    setAddress(`check&${fragment(fieldsOf(this.#stones))}`);
    remember("sessionStorage", "puzzles.own", this.#stones);
    if (isNew) this.#showSettings();
    this.#showAll();
  }

  /** @param {{game: Game, cursor: number}} record */
  #open({ game: { size, nodes }, cursor }) {
    return attempt(async () => {
      if (Math.max(...sidesOf(size)) > LONGEST_SIDE)
        throw new Refusal({ error: `a puzzle's board is at most ${LONGEST_SIDE}×${LONGEST_SIDE}` });
      const game = lineOf(size, nodes.slice(0, cursor + 1));
      this.#change(await ask("position", { game }, this.#signal), true);
    });
  }

  async #export() {
    const game = gameOf(this.#stones);
    const { link } = await ask("position", { game }, this.#signal);
    await exportDialog(this.#found?.tree ?? game, link, this.#board.element);
  }

  #showSettings() {
    const turns = PLAYERS.map(
      (player) => /** @type {[string, string]} */ ([player, nameOf(player)]),
    );
    fill(
      this.#settings,
      sizeFields(this.#stones.size, [1, LONGEST_SIDE], (size) => this.#change({ size })),
      field(
        "To play and win",
        select(turns, this.#stones.to_move, (turn) =>
          this.#change({ to_move: /** @type {Player} */ (turn) }),
        ),
      ),
    );
  }

  #showAll() {
    fill(this.#activity);
    fill(this.#results, this.#found && findings(this.#found, (line) => this.#show(line)));
    this.#show();
  }

  /** @param {string[]} [line] Moves to show on the board. */
  #show(line = []) {
    const marks = this.#found ? marksOf(this.#found, line) : [];
    const played = gameOf(this.#stones, line).nodes;
    const [black, white] = PLAYERS.map((own) => [
      ...this.#stones[own],
      ...played.flatMap(({ player, move }) => (player === own && move ? [move] : [])),
    ]);
    this.#board.show({ size: this.#stones.size, black, white, marks, hand: this.#hand });
    for (const [index, player] of PLAYERS.entries()) {
      fill(this.#hands[index], chip(player), nameOf(player));
      this.#hands[index].ariaPressed = `${player === this.#hand}`;
    }
    enable(this.#undo, this.#earlier.length > 0);
    enable(this.#begin, !this.#stopper);
    this.#stop.hidden = !this.#stopper;
  }
}
