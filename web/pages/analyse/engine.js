// The engine's panel: it analyses each position for a while, and solves or proves one on request.

import { sidesOf } from "../board/geometry.js";
import { ask, proofFile, search, superseding } from "../common/api.js";
import { button, card, checkbox, enable, row } from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { download } from "../common/files.js";
import { announce, attempt, warn } from "../common/notices.js";
import { pageAddress } from "../common/site.js";
import { count, estimated, FROM_THE_BOOK, nameOf, proven, roughly } from "../common/words.js";
import { byline, keepKnowledge, knowledgeOf } from "./knowledge.js";
import { Overlays } from "./overlays.js";

/** @import {Position} from "../common/types.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Knowledge} from "./knowledge.js" */
/** @import {Step} from "./study.js" */

const LONGEST_SIDE = 19;
const [ANALYSIS_SECONDS, LONG_SECONDS] = [10, 60];
/** No search is started for a position that is only stepped through. */
const SETTLING = 120;

/** @param {string} size */
export function isSearchable(size) {
  return Math.max(...sidesOf(size)) <= LONGEST_SIDE;
}

export class Engine {
  #desk;
  #redraw;
  #nextSignal = superseding();
  /** @type {Knowledge | null} */
  #knowledge = null;
  /** @type {{name: string, stop: AbortController} | null} */
  #running = null;
  #verdict = html("p", { class: "verdict" });
  #activity = html("p", { class: "faint activity" });
  #byline = html("p", { class: "faint", hidden: true });
  /** @type {{root: Step, isOn: boolean} | null} The user's word on the swap rule, for one study. */
  #choice = null;
  #rule = checkbox("Advise under the swap rule", false, (isOn) => this.#chooseRule(isOn));
  #box = /** @type {HTMLInputElement} */ (this.#rule.querySelector("input"));
  #solve = button(
    "Solve",
    () => {
      this.overlays.showProofs();
      this.#runSolver("solve");
    },
    {
      title: "Settle every move, however long it takes",
    },
  );
  #prove = button("Download proof", () => this.#runSolver("prove"));
  #stop = button(
    "Stop",
    () => (this.#running ? this.#running.stop.abort() : this.#run("analyze", LONG_SECONDS)),
    { class: "stop" },
  );

  /**
   * @param {Desk} desk
   * @param {() => unknown} redraw
   */
  constructor(desk, redraw) {
    this.#desk = desk;
    this.#redraw = redraw;
    keepKnowledge();
    this.overlays = new Overlays(() => this.follow());
    // A click before the first position has come would be lost.
    for (const control of [this.#solve, this.#stop, this.#prove]) enable(control, false);
    this.#rule.hidden = true;
    this.element = card(
      "Engine",
      // Below the verdict, which grows and shrinks during a search, they would dodge a click.
      row(this.#solve, this.#stop, this.#prove),
      this.#rule,
      this.#verdict,
      this.#byline,
      this.#activity,
    );
    // A tab that nobody sees leaves the server to the others.
    document.addEventListener("visibilitychange", () => this.follow());
  }

  /** @param {Position} position */
  #isUnderRule(position) {
    const { study } = this.#desk;
    if (!isBeforeSwap(position)) return false;
    return this.#choice?.root === study.root ? this.#choice.isOn : study.showsSwapRule();
  }

  /** @param {Position} position */
  #knowledgeOf(position) {
    return knowledgeOf(position, this.#isUnderRule(position));
  }

  /** @param {boolean} isOn */
  #chooseRule(isOn) {
    this.#choice = { root: this.#desk.study.root, isOn };
    this.follow();
  }

  /**
   * The solver knows no swap, so the panel turns to the plain game.
   * @param {"solve" | "prove"} name
   */
  #runSolver(name) {
    const { position } = this.#desk;
    if (position && this.#isUnderRule(position)) this.#chooseRule(false);
    this.#run(name);
  }

  /** Starts and ends work to suit the desk's position and the overlays. */
  follow() {
    const { position, game } = this.#desk;
    if (!position) return;
    const knowledge = this.#knowledgeOf(position);
    const { on } = this.overlays;
    const isOpen = !position.winner && isSearchable(position.size);
    const isWatched = (on.proven || on.estimates) && !document.hidden;
    if (knowledge !== this.#knowledge || (this.#running?.name === "analyze" && !isWatched)) {
      this.#nextSignal();
      const wasAsked = this.#running && this.#running.name !== "analyze";
      if (wasAsked)
        warn("The search ended when you left its position. What it had proven is kept.");
      [this.#knowledge, this.#running] = [knowledge, null];
      fill(this.#activity, lastSolve(knowledge));
    }
    // A position that has had a Solve needs no glance, unless it still lacks a verdict.
    const isDone = knowledge.isDone || (knowledge.report && knowledge.winner);
    if (isOpen && isWatched && !isDone && !this.#running) this.#run("analyze", ANALYSIS_SECONDS);
    if (isOpen && this.overlays.needsFacts() && !knowledge.facts) {
      attempt(
        async () => {
          knowledge.facts = await ask("facts", { game });
          this.#redraw();
        },
        () => this.follow(),
      );
    }
    this.#redraw();
  }

  /**
   * Brings the panel up to date, and gives what belongs on the board.
   * @param {Position} position
   */
  show(position) {
    const knowledge = this.#knowledgeOf(position);
    const { winner, wins, chance } = knowledge;
    const [mover, canSearch] = [position.to_move, isSearchable(position.size)];
    this.#rule.hidden = !canSearch || !isBeforeSwap(position);
    this.#box.checked = this.#isUnderRule(position);
    if (position.winner) fill(this.#verdict, "The game is over.");
    else if (!canSearch)
      fill(this.#verdict, `The engine takes boards up to ${LONGEST_SIDE}×${LONGEST_SIDE}.`);
    else if (!this.overlays.on.proven && !this.overlays.on.estimates)
      fill(this.#verdict, "The verdict is hidden.");
    else if (winner)
      fill(
        this.#verdict,
        proven(
          `${nameOf(winner)} wins${this.#box.checked ? bySwapping(position, knowledge) : proviso(position, winner)}.`,
          this.overlays.on.proven && winningMoves(position, knowledge),
        ),
      );
    else if (chance !== null)
      fill(
        this.#verdict,
        estimated(`${nameOf(mover)}'s chance is ${roughly(chance)}`, swapAdvice(knowledge)),
      );
    else fill(this.#verdict, "Not known yet.");
    const source = knowledge.isFromBook && this.overlays.on.proven && FROM_THE_BOOK;
    fill(this.#byline, [source, byline(knowledge.credit)].filter(Boolean).join(" "));
    this.#byline.hidden = !this.#byline.textContent;
    const isSettled = isEveryMoveSettled(position, wins, knowledge.losses);
    const isBusy = !!this.#running && this.#running.name !== "analyze";
    enable(this.#solve, canSearch && !position.winner && !isSettled && !isBusy);
    enable(this.#prove, canSearch && !!(winner || position.winner) && !isBusy);
    this.#stop.textContent = this.#running ? "Stop" : "Think on";
    enable(this.#stop, !!this.#running || (canSearch && !position.winner && !isSettled));
    return this.overlays.draw(position, knowledge);
  }

  /**
   * @param {"analyze" | "solve" | "prove"} name
   * @param {number} [seconds]
   */
  #run(name, seconds) {
    const { game, position } = this.#desk;
    if (!position) return;
    const [knowledge, signal] = [this.#knowledgeOf(position), this.#nextSignal()];
    const swap_rule = this.#isUnderRule(position);
    const running = { name, stop: new AbortController() };
    this.#running = running;
    /** @param {any} found */
    const learn = (found) => {
      if (name === "analyze") knowledge.addAnalysis(found, swap_rule && !position.can_swap);
      else knowledge.addProofs(found);
      if (name === "solve") {
        const { complete, nodes, seconds } = found;
        knowledge.report = { complete, nodes, seconds };
      }
      fill(
        this.#activity,
        name === "analyze"
          ? "Analysing…"
          : `${name === "solve" ? "Solving" : "Proving"}: ${cost(found)}…`,
      );
      this.#redraw();
    };
    const onWaiting = () => fill(this.#activity, "Waiting for other searches…");
    const work = async () => {
      try {
        await new Promise((done) => setTimeout(done, name === "analyze" ? SETTLING : 0));
        const result = await search(
          name,
          { game, seconds, ...(name === "analyze" && { swap_rule }) },
          {
            signal,
            stop: running.stop.signal,
            onProgress: learn,
            onWaiting,
          },
        );
        learn(result);
        this.#conclude(name, result, knowledge);
      } catch (error) {
        if (!signal.aborted) fill(this.#activity);
        throw error;
      } finally {
        if (!signal.aborted) [this.#running, knowledge.isDone] = [null, true];
        this.#redraw();
      }
    };
    attempt(work, () => this.#run(name, seconds));
    this.#redraw();
  }

  /**
   * @param {string} name
   * @param {any} result
   * @param {Knowledge} knowledge
   */
  #conclude(name, result, knowledge) {
    const { proof } = result;
    if (proof) {
      attempt(async () => download(`${proof.size}.proof`, await proofFile(proof.id)));
      fill(
        this.#activity,
        `The proof has ${count(proof.steps, "step")}. `,
        html("a", { href: pageAddress("proofs", `#proof=${proof.id}`) }, "Try to beat it"),
      );
    } else {
      fill(
        this.#activity,
        name === "prove" ? `Stopped after ${cost(result)}.` : lastSolve(knowledge),
      );
    }
    if (name !== "analyze") announce(`${this.#activity.textContent} ${this.#verdict.textContent}`);
  }
}

/**
 * Whether the swap rule could still matter.
 * @param {Position} position
 */
function isBeforeSwap({ can_swap, moves, black, white, winner }) {
  return !winner && (can_swap || moves + black.length + white.length === 0);
}

/**
 * @param {Position} position
 * @param {Knowledge} knowledge
 */
function bySwapping({ to_move }, { winner, swap }) {
  if (winner !== to_move) return ", by swapping rightly";
  // After a reload the winner is known at once, and the swap may only be estimated so far.
  if (!swap?.proven) return "";
  return swap.recommended ? " by swapping, and only so" : " by not swapping";
}

/** @param {Knowledge} knowledge */
function swapAdvice({ swap }) {
  if (!swap) return "";
  return swap.recommended ? ", by swapping" : `, and ${roughly(swap.win_rate)} after a swap`;
}

/** @param {Knowledge} knowledge */
function lastSolve({ report }) {
  return report && `${report.complete ? "Solved:" : "Stopped after"} ${cost(report)}.`;
}

/** @param {{nodes: number, seconds: number}} report */
function cost({ nodes, seconds }) {
  return `${count(nodes, "position")} in ${seconds.toFixed(1)} s`;
}

/**
 * @param {Position} position
 * @param {Set<string>} wins
 * @param {Set<string>} losses
 */
function isEveryMoveSettled({ size, black, white }, wins, losses) {
  const [columns, rows] = sidesOf(size);
  return wins.size + losses.size + black.length + white.length === columns * rows;
}

/**
 * @param {Position} position
 * @param {Knowledge} knowledge
 */
function winningMoves(position, { wins, losses }) {
  if (wins.size === 0) return "";
  const isAll = isEveryMoveSettled(position, wins, losses);
  if (wins.size > 4) return ` ${isAll ? "" : "At least "}${wins.size} moves do it.`;
  return ` ${isAll ? "Only " : "Play "}${[...wins].join(" or ")}${isAll ? " does it" : ""}.`;
}

/**
 * The solver knows neither the swap rule nor that a player gave up.
 * @param {Position} position
 * @param {string} winner
 */
function proviso({ can_swap, resigned, to_move }, winner) {
  if (can_swap && winner !== to_move) return `, unless ${nameOf(to_move)} may swap`;
  return resigned ? " if the game is played on" : "";
}
