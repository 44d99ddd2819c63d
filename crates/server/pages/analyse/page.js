// Analyse: a game tree, with the engine looking on.

import { Board } from "../board/board.js";
import { button, row, workbench } from "../common/controls.js";
import { fill, html, loadStyle } from "../common/dom.js";
import { acceptDrops, isTyping } from "../common/files.js";
import { takeHandover } from "../common/handover.js";
import { announce, attempt } from "../common/notices.js";
import { onViewChange } from "../common/view.js";
import { moveName, nameOf, standing } from "../common/words.js";
import { Archive } from "./archive.js";
import { Desk } from "./desk.js";
import { Engine } from "./engine.js";
import { exportDialog } from "./exporting.js";
import { Moves } from "./moves.js";
import { keysDialog, Navigation } from "./navigation.js";
import { ADDRESS, newBoardDialog, openDialog, openRecord } from "./opening.js";
import { Review } from "./review.js";
import { marksOf, Tools } from "./tools.js";

const desk = new Desk();
const tools = new Tools(desk, showAll);
const board = new Board({
  onPick: (cell) => {
    board.anticipate(cell);
    tools.use(cell);
  },
});
const engine = new Engine(desk, showBoard);
const navigation = new Navigation(desk, () => tools.choose("play"));
navigation.element.append(tools.element);
const moves = new Moves(desk);
const review = new Review(desk);
const archive = new Archive(desk, (cell) => {
  tools.choose("play");
  tools.use(cell);
});
const status = html("p", { class: "status" });

/** @param {HTMLElement} main */
export async function start(main) {
  await loadStyle("/analyse/style.css");
  const files = row(
    button("Open…", () => openDialog(desk), { class: "primary" }),
    button("New…", () => newBoardDialog(desk)),
    button("Export…", () => attempt(() => exportDialog(desk, board.element))),
    button("Keys", keysDialog),
  );
  fill(
    main,
    html("h1", { class: "unseen" }, "Analyse a game"),
    workbench(
      [status, board.element, navigation.element, tools.banner],
      [
        files,
        engine.element,
        moves.element,
        review.element,
        engine.overlays.element,
        archive.element,
      ],
    ),
  );
  desk.addEventListener("change", () => {
    engine.follow();
    archive.follow();
    showAll();
    const { player, move } = desk.study.current.node;
    announce(
      `${player && move ? `Move ${desk.position?.moves}, ${nameOf(player)} ${moveName(move)}. ` : ""}${status.textContent}`,
    );
  });
  onViewChange(showAll);
  acceptDrops(open);
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const file =
      event.clipboardData?.files[0] ?? (text ? new File([text], "The pasted text") : null);
    if (file && !isTyping(event)) open(file);
  });
  addEventListener("hashchange", () => location.hash && open(addressed()));
  await resume();
}

/** Starts from a game that another page hands over, the address, or what this tab had. */
async function resume() {
  const [game, address, wanted] = [takeHandover(), desk.resume(), addressed()];
  const isNew = location.hash && location.hash !== `#${address}`;
  if (game) await desk.open({ game, cursor: game.cursor ?? game.nodes.length - 1, about: {} });
  else if (isNew) await open(wanted);
  if (!desk.position) await desk.navigate(() => {});
}

function addressed() {
  return new File([location.hash], ADDRESS);
}

/** @param {File} file */
function open(file) {
  return attempt(() => openRecord(desk, file));
}

function showBoard() {
  const { position, study } = desk;
  if (!position) return;
  const [own, { marks, links }] = [marksOf(study.current.node), engine.show(position)];
  const free = marks.filter(({ cell }) => own.every((mark) => mark.cell !== cell));
  board.show({ ...position, marks: [...free, ...own], links, hand: tools.hand(position) });
  archive.showVerdicts(engine.overlays.on.proven);
}

function showAll() {
  if (!desk.position) return;
  fill(
    status,
    standing(desk.position),
    html(
      "span",
      { class: "faint" },
      desk.position.moves > 0 && ` · after move ${desk.position.moves}`,
    ),
  );
  for (const part of [tools, navigation, moves, review]) part.show();
  showBoard();
}
