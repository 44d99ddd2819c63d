// Playing a stage of the reduction, or a graph of one's own, against the computer.

import { ask, Refusal, search } from "../common/api.js";
import { button, card, enable, field, fileButton, row, select } from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { download } from "../common/files.js";
import { addressFields, setAddress } from "../common/storage.js";
import { proven } from "../common/words.js";
import { latestOnly, remarkLine } from "./lesson.js";
import { StageView } from "./stage-view.js";

/** @import {Player} from "../common/types.js" */

/**
 * @typedef {object} Turn
 * @property {{player: Player, move: string}[]} line
 * @property {boolean} over
 * @property {string[]} legal
 * @property {string[]} sensible
 * @property {Player | null} winner
 * @property {string | null} best_move
 */

/** @typedef {{name: string, size: number, unit: string, board?: string}} StageSize */

/**
 * @typedef {object} Subject
 * @property {string} label What the text is.
 * @property {string} example
 * @property {string} stage The first to show.
 * @property {Record<Player, string>} roles The drawings are always in black and white.
 * @property {(stages: StageSize[], stage: string, choose: (stage: string) => unknown) => unknown} [onStages]
 */

/**
 * @param {Subject} subject
 * @param {AbortSignal} signal
 */
export function stageGame({ label, example, stage: firstStage, roles, onStages }, signal) {
  const fields = Object.fromEntries(addressFields());
  let [text, stage] = [fields.text ?? example, fields.stage ?? firstStage];
  let you = /** @type {Player} */ (fields.you === "white" ? "white" : "black");
  /** @type {Turn | null} Null while the server is asked. */
  let turn = null;
  /** @type {StageView | null} */
  let view = null;
  /** @type {string[][]} The moves at each of your turns so far. */
  let earlier = [];
  let file = "";
  const run = latestOnly(signal);
  const [frame, zoom, remark, choices, fault] = [
    html("div", { class: "stage-frame" }),
    html("div"),
    remarkLine(),
    row(),
    html("p", { class: "fault", role: "alert" }),
  ];
  const editor = html("textarea", { class: "code", rows: 10, spellcheck: "false" }, text);

  const played = () => turn?.line.map(({ move }) => move) ?? [];
  /** @param {string} name */
  const pick = (name) => turn?.legal.includes(name) && advance([...played(), name]);
  /** @param {string[]} moves */
  const advance = (moves, hurry = false) => {
    earlier.push(played());
    return run((own) => proceed(moves, hurry, own));
  };
  const skip = button("Skip forced moves", () => advance(played(), true), {
    hidden: firstStage === "shannon",
  });
  const hint = button("Play a winning move", () => turn?.best_move && pick(turn.best_move));
  const undo = button("Undo", () => {
    const moves = earlier.pop() ?? [];
    run((own) => proceed(moves, false, own));
  });

  /**
   * @param {string[]} moves
   * @param {boolean} hurry
   * @param {AbortSignal} own
   */
  const proceed = async (moves, hurry, own) => {
    turn = null;
    fill(remark, "Searching…");
    for (const control of [skip, hint]) enable(control, false);
    enable(undo, earlier.length > 0);
    const found = /** @type {Turn} */ (
      await search("stage", { text, stage, you, moves, hurry }, { signal: own })
    );
    turn = found;
    setAddress({
      topic: fields.topic,
      text: text === example ? "" : text,
      stage,
      you,
      moves: played().join(","),
    });
    view?.show(found.line, found.sensible);
    const last = found.line.at(-1);
    const reply = last && last.player !== you && `The computer took ${last.move}. `;
    const outcome =
      found.winner === you
        ? found.over
          ? "You have won."
          : "You can win."
        : found.over
          ? "The computer has won."
          : "The computer can win.";
    fill(
      remark,
      reply,
      found.winner
        ? proven(outcome)
        : "Not solved in time, so the computer's move may not be its best.",
    );
    fill(
      choices,
      found.sensible.length > 0 && "Your move:",
      found.sensible.slice(0, 8).map((name) => button(name, () => pick(name))),
    );
    enable(skip, found.sensible.length === 1);
    enable(hint, !!found.best_move);
  };

  /** @param {string[]} moves */
  const begin = (moves = []) =>
    run(async (own) => {
      try {
        const picture = await ask("stage", { text, stage }, own);
        [view, file, earlier] = [new StageView(picture, pick), picture.file, []];
        fill(fault);
        fill(frame, view.element);
        fill(zoom, view.zoomButtons);
        onStages?.(picture.stages, stage, (chosen) => {
          stage = chosen;
          begin();
        });
        await proceed(moves, false, own);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        turn = null;
        for (const part of [frame, remark, choices]) fill(part);
        fill(fault, error.message);
      }
    });
  const use = () => {
    text = editor.value;
    begin();
  };
  /** @param {File} chosen */
  const load = async (chosen) => {
    editor.value = await chosen.slice(0, 1 << 20).text();
    use();
  };
  const side = select(Object.entries(roles), you, (chosen) => {
    you = /** @type {Player} */ (chosen);
    begin();
  });
  begin(fields.moves?.split(","));
  return {
    stage: [
      frame,
      remark,
      choices,
      row(
        skip,
        hint,
        undo,
        button("Start again", () => begin()),
        zoom,
      ),
    ],
    controls: card(
      "Your own",
      field(label, editor),
      fault,
      row(
        button("Use it", use, { class: "primary" }),
        fileButton("Open a file…", load),
        button("Download", () => download(`${stage}.txt`, new Blob([file]))),
      ),
      field("You play", side),
    ),
  };
}
