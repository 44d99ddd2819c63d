// Bringing a game to the desk: a new board, or a record that is pasted, dropped or chosen.

import { Refusal, upload } from "../common/api.js";
import {
  button,
  dialog,
  field,
  fileButton,
  numbers,
  row,
  select,
  sizeFields,
} from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { attempt } from "../common/notices.js";
import { count, nameOf } from "../common/words.js";
import { Study } from "./study.js";

/** @import {Desk} from "./desk.js" */

const LONGEST_RECORD_MIB = 2;
/** The name of a file that stands for the address bar. */
export const ADDRESS = "The address";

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

/** @param {Desk} desk */
export function newBoardDialog(desk) {
  let size = desk.study.size;
  const begin = () => {
    element.close();
    desk.open({ ...Study.empty(size).snapshot(), about: {} });
  };
  const element = dialog(
    "New board",
    html(
      "div",
      { class: "fields" },
      sizeFields(size, [1, 53], (chosen) => {
        size = chosen;
      }),
    ),
    html(
      "p",
      { class: "faint" },
      "The engine takes boards up to 19×19. Undo brings the present study back.",
    ),
    row(button("Start", begin, { class: "primary" })),
  );
}

/** @param {Desk} desk */
export function openDialog(desk) {
  const text = html("textarea", {
    class: "code",
    rows: 7,
    spellcheck: "false",
    placeholder: "7x7 d4 c3",
  });
  const fault = html("div", { class: "stack" });
  /** @param {File} file */
  const take = (file) => attempt(() => openRecord(desk, file, {}, { element, fault }));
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
 * @param {Desk} desk
 * @param {File} file
 * @param {Record<string, string>} [answers]
 * @param {{element: HTMLDialogElement, fault: HTMLElement}} [shown] The dialog, if there is one.
 * @returns {Promise<void>}
 */
export async function openRecord(desk, file, answers = {}, shown = undefined) {
  /** @param {import("../common/dom.js").Child[]} children */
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
        () => attempt(() => openRecord(desk, file, { ...answers, [name]: control.value }, shown)),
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
    await desk[file.name === ADDRESS ? "visit" : "open"]({ game, cursor, about });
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
