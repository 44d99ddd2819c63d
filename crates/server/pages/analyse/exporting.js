// The study as SGF, a link or a picture.

import { pngFile, svgFile } from "../board/picture.js";
import { ask } from "../common/api.js";
import { button, dialog, field, row } from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { download } from "../common/files.js";
import { attempt } from "../common/notices.js";

/**
 * @param {import("./desk.js").Desk} desk
 * @param {SVGSVGElement} board
 */
export async function exportDialog(desk, board) {
  const { sgf } = await ask("write", { game: desk.study.snapshot().game });
  const link = html("input", {
    readonly: true,
    value: desk.position?.link,
  });
  link.addEventListener("focus", () => link.select());
  const note = html("p", { class: "faint", role: "status" });
  /**
   * @param {string} text
   * @param {string} what
   */
  const copy = (text, what) => () =>
    navigator.clipboard.writeText(text).then(
      () => fill(note, `${what} is copied.`),
      () => fill(note, "The browser does not allow copying."),
    );
  dialog(
    "Export",
    html("h3", {}, "The whole study, with variations, comments and marks"),
    row(
      button("Download SGF", () => download("game.sgf", new Blob([sgf])), { class: "primary" }),
      button("Copy SGF", copy(sgf, "The SGF")),
    ),
    html("h3", {}, "The current line"),
    field("HexWorld link", link),
    row(button("Copy link", copy(link.value, "The link"))),
    html("h3", {}, "The board as you see it"),
    row(
      button("Download SVG", () => download("position.svg", svgFile(board))),
      button("Download PNG", () =>
        attempt(async () => download("position.png", await pngFile(board))),
      ),
    ),
    note,
  );
}
