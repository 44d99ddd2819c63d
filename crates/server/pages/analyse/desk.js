// The study with its position. Every change goes through here: in order, checked, saved and undoable.

import { ask, LostConnection } from "../common/api.js";
import { attempt, dismiss, warn } from "../common/notices.js";
import { recall, remember, setAddress } from "../common/storage.js";
import { Study } from "./study.js";

/** @import {Position} from "../common/types.js" */
/** @import {Snapshot} from "./study.js" */

const MOST_UNDOS = 100;

/** @typedef {Snapshot & {about: Record<string, string>}} State */

export class Desk extends EventTarget {
  study = Study.empty("11x11");
  /** @type {Position | null} Null until the first answer. */
  position = null;
  /** @type {Record<string, string>} The players, the result and the like, from the record. */
  about = {};
  /** Grows whenever the tree may have changed. */
  version = 0;
  /** @type {Record<"undo" | "redo", string[]>} */
  history = { undo: [], redo: [] };
  #queue = Promise.resolve();

  /**
   * Takes up what this tab had before it was reloaded.
   * @returns {string | null} The address that it had.
   */
  resume() {
    const saved = recall("sessionStorage", "analyse");
    if (saved) this.#restore(JSON.stringify(saved));
    return saved?.address ?? null;
  }

  /**
   * Moves about in the tree.
   * @param {(study: Study) => unknown} move
   */
  navigate(move) {
    return this.#inTurn(async () => {
      const before = this.study.current;
      move(this.study);
      await this.#settle(() => this.study.goTo(before));
    });
  }

  /**
   * Changes the tree. A change that the rules refuse is taken back.
   * @param {(study: Study, position: Position) => unknown} change
   */
  edit(change) {
    return this.#undoable(() => this.position && change(this.study, this.position));
  }

  /**
   * Puts another study in the place of this one, which Undo brings back.
   * @param {State} state
   */
  open(state) {
    return this.#undoable(() => this.#restore(JSON.stringify(state)));
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    return this.#inTurn(async () => {
      const [state, before] = [this.history[way].at(-1), this.#state()];
      if (!state) return;
      this.#restore(state);
      await this.#settle(
        () => this.#restore(before),
        () => {
          this.history[way].pop();
          this.history[way === "undo" ? "redo" : "undo"].push(before);
        },
      );
    });
  }

  /**
   * Sets the current comment as it is typed. The text field has its own undo.
   * @param {string} comment
   */
  comment(comment) {
    this.study.current.node.comment = comment || undefined;
    this.version++;
    this.#save();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {() => unknown} change */
  #undoable(change) {
    return this.#inTurn(async () => {
      const before = this.#state();
      change();
      this.version++;
      await this.#settle(
        () => this.#restore(before),
        () => {
          const isWorthKeeping = this.position || JSON.parse(before).game.nodes.length > 1;
          if (before === this.#state() || !isWorthKeeping) return;
          this.history = { undo: [...this.history.undo.slice(1 - MOST_UNDOS), before], redo: [] };
        },
      );
    });
  }

  /**
   * @param {() => Promise<void>} work
   * @returns {Promise<void>}
   */
  #inTurn(work) {
    this.#queue = this.#queue.then(() => attempt(work, () => this.#inTurn(work)));
    return this.#queue;
  }

  /**
   * Asks the server for the position, and keeps the change or takes it back.
   * @param {() => unknown} takeBack
   * @param {() => unknown} [keep]
   */
  async #settle(takeBack, keep) {
    const { study } = this;
    let position;
    try {
      position = await ask("position", {
        game: study.gameOf(study.line()),
        cursor: study.path().length - 1,
      });
    } catch (error) {
      takeBack();
      // Taking back may have rebuilt the tree, whose steps the panels hold.
      if (this.position) this.dispatchEvent(new Event("change"));
      if (error instanceof Error && !(error instanceof LostConnection))
        error.message = `That was not done. ${error.message}`;
      throw error;
    }
    keep?.();
    this.position = position;
    dismiss();
    this.#save();
    this.dispatchEvent(new Event("change"));
  }

  #state() {
    return JSON.stringify({ ...this.study.snapshot(), about: this.about });
  }

  /** @param {string} state */
  #restore(state) {
    const { about, ...snapshot } = JSON.parse(state);
    [this.study, this.about] = [new Study(snapshot), about];
    this.version++;
  }

  #save() {
    const address = this.position?.link.split("#")[1] ?? "";
    setAddress(address);
    if (
      !remember("sessionStorage", "analyse", {
        ...this.study.snapshot(),
        about: this.about,
        address,
      })
    ) {
      remember("sessionStorage", "analyse", null);
      warn(
        "The browser cannot store this study, so a reload would keep only the current line. Export it as SGF.",
      );
    }
  }
}
