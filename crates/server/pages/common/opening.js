// Opening a record that is pasted, dropped or chosen.

import { Refusal, upload } from "./api.js";
import { button, dialog, field, fileButton, numbers, row, select } from "./controls.js";
import { fill, html } from "./dom.js";
import { acceptDrops, isTyping } from "./files.js";
import { attempt } from "./notices.js";
import { count, nameOf } from "./words.js";

/** @import {Game} from "./types.js" */

/** @typedef {(record: {game: Game, cursor: number, about: Record<string, string>}) => unknown} Receiver */

const LONGEST_RECORD_MIB = 2;

/** @returns {Record<string, [string, [string, string][]]>} For each doubt, a label and the answers. */
const questions = () => ({
  size: ["The board's size", numbers(2, 53)],
  swap: [
    "What “swap” means",
    [
      ["pieces", "The stone is mirrored and changes colour"],
      ["sides", "The players trade colours"],
    ],
  ],
  to_move: [
    "Whose turn it is",
    [
      ["black", nameOf("black")],
      ["white", nameOf("white")],
    ],
  ],
  dialect: [
    "Where the file is from",
    [
      ["little-golem", "Little Golem"],
      ["standard", "HexGui, or anywhere else"],
    ],
  ],
});

/**
 * Takes records that are pasted or dropped anywhere on the page.
 * @param {Receiver} receive
 * @param {AbortSignal} [signal] Ends the taking.
 */
export function acceptRecords(receive, signal) {
  /** @param {File} file */
  const open = (file) => attempt(() => openRecord(receive, file));
  /** @param {ClipboardEvent} event */
  const paste = (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const file =
      event.clipboardData?.files[0] ?? (text ? new File([text], "The pasted text") : null);
    if (file && !isTyping(event)) open(file);
  };
  acceptDrops(open, signal);
  document.addEventListener("paste", paste, { signal });
}

/** @param {Receiver} receive */
export function openDialog(receive) {
  const text = html("textarea", {
    class: "code",
    rows: 7,
    spellcheck: "false",
    placeholder: "7x7 d4 c3",
  });
  const fault = html("div", { class: "stack" });
  /** @param {File} file */
  const take = (file) => attempt(() => openRecord(receive, file, {}, { element, fault }));
  const element = dialog(
    "Open a game",
    field("SGF, a HexWorld or trmph link, a size and moves, or a diagram", text),
    fault,
    row(
      button("Open", () => take(new File([text.value], "")), { class: "primary" }),
      fileButton("Choose a file…", take),
    ),
    html("p", { class: "faint" }, "You can also paste or drop one anywhere on the page."),
  );
}

/**
 * Opens a record. A fault, a doubt or a collection is put to the user in a dialog.
 * @param {Receiver} receive
 * @param {File} file
 * @param {Record<string, string>} [answers]
 * @param {{element: HTMLDialogElement, fault: HTMLElement}} [shown] The dialog, if there is one.
 * @returns {Promise<void>}
 */
export async function openRecord(receive, file, answers = {}, shown = undefined) {
  /** @param {import("./dom.js").Child[]} children */
  const say = (...children) => {
    const fault = shown?.fault ?? html("div", { class: "stack" });
    shown ??= { fault, element: dialog("Open a game", fault) };
    fill(fault, ...children);
  };
  /**
   * @param {string} name
   * @param {string} label
   * @param {HTMLInputElement | HTMLSelectElement} control
   */
  const question = (name, label, control) => [
    field(label, control),
    row(
      button(
        "Go on",
        () =>
          attempt(() => openRecord(receive, file, { ...answers, [name]: control.value }, shown)),
        { class: "primary" },
      ),
    ),
  ];
  /** @param {number} games */
  const whichGame = (games) =>
    question(
      "game",
      `Which of its ${count(games, "game")}?`,
      html("input", { type: "number", min: 1, max: games, value: answers.game ?? 1 }),
    );
  try {
    const { game, cursor, about, games } = await upload(
      `read?${new URLSearchParams(answers)}`,
      file,
      LONGEST_RECORD_MIB,
    );
    if (games > 1 && !answers.game) return say(whichGame(games));
    shown?.element.close();
    await receive({ game, cursor, about });
  } catch (error) {
    if (!(error instanceof Refusal)) {
      shown?.element.close();
      throw error;
    }
    const { question: doubt, games } = error.details;
    const [label, options] = questions()[doubt] ?? [];
    say(
      html(
        "p",
        { class: "fault", role: "alert" },
        file.name ? `${file.name}: ${error.details.error}.` : error.message,
      ),
      label && options
        ? question(doubt, label, select(options, "11"))
        : games > 1 && whichGame(games),
    );
  }
}
