// What the engine knows, as marks on the board. Each overlay has a switch and a legend.

import { groupOf, placeOf, sidesOf } from "../board/geometry.js";
import { legend, marking } from "../board/marks.js";
import { card, checkbox, previewButton } from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";
import { chip, count, nameOf, other, roughly } from "../common/words.js";
import { EDGE_NAMES as EDGES } from "./connection.js";

/** @import {Link} from "../board/board.js" */
/** @import {Point} from "../board/geometry.js" */
/** @import {Mark} from "../board/marks.js" */
/** @import {Position} from "../common/types.js" */
/** @import {Facts, Knowledge} from "./knowledge.js" */

/** A straight line through a larger carrier would cross stones that have nothing to do with it. */
const LONGEST_LINED = 9;

const TITLES = {
  proven: "Proven wins and losses",
  estimates: "Estimated win rates",
  connections: "Connections",
  mustplay: "Mustplay",
  inferior: "Dead and captured cells",
};

/** @typedef {keyof typeof TITLES} Name */
/** @typedef {Facts["connections"][number]} Connection */

export class Overlays {
  /** @type {Record<Name, boolean>} */
  on = {
    proven: true,
    estimates: true,
    connections: false,
    mustplay: false,
    inferior: false,
    ...recall("localStorage", "overlays"),
  };
  /** @type {Record<string, HTMLElement>} */
  #legends = {};
  /** @type {Connection | null} The one that is shown alone. */
  #singled = null;
  /** @type {unknown[]} What the legends were last drawn for. */
  #drawn = [];
  #onChange;

  /** @param {() => unknown} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const switches = /** @type {Name[]} */ (Object.keys(TITLES)).map((name) => {
      this.#legends[name] = html("div", { class: "explained" });
      /** @param {boolean} isOn */
      const change = (isOn) => {
        this.on[name] = isOn;
        remember("localStorage", "overlays", this.on);
        onChange();
      };
      return html("div", {}, checkbox(TITLES[name], this.on[name], change), this.#legends[name]);
    });
    this.element = card("Overlays", html("div", { class: "overlays" }, switches));
  }

  /** Switches on what a solve finds. */
  showProofs() {
    if (!this.on.proven) this.element.querySelector("input")?.click();
  }

  needsFacts() {
    return this.on.connections || this.on.mustplay || this.on.inferior;
  }

  /**
   * @param {Position} position
   * @param {Knowledge} knowledge
   * @returns {{marks: Mark[], links: Link[]}}
   */
  draw(position, knowledge) {
    const { on } = this;
    const { facts } = knowledge;
    this.#explain(position, facts);
    // Where every move is proven to lose, an earlier guess at one is false.
    const isLost = knowledge.winner === other(position.to_move) || knowledge.swap?.win_rate === 1;
    const guesses = on.estimates && !isLost ? knowledge.guesses() : [];
    const connections =
      !on.connections || !facts
        ? []
        : this.#singled
          ? [this.#singled]
          : facts.connections.filter(({ key }) => !key);
    /** @type {Mark[]} */
    const marks = [
      ...(on.mustplay && facts && isLimited(position, facts)
        ? marking(facts.mustplay, { kind: "mustplay" })
        : []),
      ...(on.inferior && facts ? facts.inferior.flatMap(inferiorMark) : []),
      ...carrierMarks(connections),
      ...(on.proven ? marking([...knowledge.wins], { kind: "win", says: "proven win" }) : []),
      ...(on.proven ? marking([...knowledge.losses], { kind: "loss", says: "proven loss" }) : []),
      ...guesses.map(
        ({ cell, win_rate }) =>
          /** @type {Mark} */ ({
            cell,
            kind: "estimate",
            text: roughly(win_rate).slice(0, -1),
            says: `estimated ${roughly(win_rate)}`,
          }),
      ),
    ];
    return {
      marks,
      links: connections
        .filter(({ carrier }) => this.#singled || carrier.length <= LONGEST_LINED)
        .map((connection) => linkOf(connection, position)),
    };
  }

  /**
   * @param {Position} position
   * @param {Facts | null} facts
   */
  #explain(position, facts) {
    const [mover, rival] = [nameOf(position.to_move), nameOf(other(position.to_move))];
    const subject = [facts, mover, JSON.stringify(this.on)];
    if (subject.every((part, index) => part === this.#drawn[index])) return;
    [this.#drawn, this.#singled] = [subject, null];
    const threat = !facts
      ? ""
      : facts.mustplay.length === 0
        ? `No move stops ${rival} here.`
        : isLimited(position, facts)
          ? `${rival} threatens to win, and only these cells may stop it.`
          : `No threat of ${rival}'s limits the moves here.`;
    /** @type {Record<Name, import("../common/dom.js").Leaf[]>} */
    const legends = {
      proven: [
        legend(
          [{ kind: "win" }, `${mover} wins by playing here`],
          [{ kind: "loss" }, `${mover} loses by playing here`],
        ),
      ],
      estimates: [
        legend([{ kind: "estimate", text: "~60" }, `A guess at ${mover}'s chance, in percent`]),
      ],
      connections: [
        legend([
          { kind: "carrier", player: position.to_move },
          "These groups cannot be cut apart. The dotted cells, their carrier, are the room that they need.",
        ]),
        facts && this.#list(facts.connections, position),
      ],
      mustplay: [legend([{ kind: "mustplay" }, threat])],
      inferior: [
        legend(
          [{ kind: "dead" }, "Dead: no use to either player"],
          [{ kind: "captured", player: "black" }, `Captured: as good as ${nameOf("black")}'s`],
          [{ kind: "captured", player: "white" }, `Captured: as good as ${nameOf("white")}'s`],
        ),
      ],
    };
    for (const [name, parts] of Object.entries(legends))
      fill(this.#legends[name], this.on[/** @type {Name} */ (name)] && parts);
  }

  /**
   * @param {Connection[]} connections
   * @param {Position} position
   */
  #list(connections, position) {
    /** @param {Connection} connection */
    const item = (connection) => {
      const { player, ends, carrier, key, template } = connection;
      const text = `${ends.some((end) => !EDGES[end]) ? ends.map((end) => EDGES[end] ?? nearest(end, connection, position)).join(" to ") : "edge to edge"}${key ? `, after ${key}` : ""}: ${count(carrier.length, "cell")}`;
      // Everyone knows a bridge.
      const name = template && carrier.length > 2 && `, ${template}`;
      return previewButton([chip(player), text, name], (isOn) => {
        this.#singled = isOn ? connection : null;
        this.#onChange();
      });
    };
    return html(
      "div",
      { class: "choices" },
      connections.length > 0
        ? connections.map(item)
        : html("span", { class: "faint" }, "None here."),
    );
  }
}

/**
 * @param {Position} position
 * @param {Facts} facts
 */
function isLimited({ size, black, white }, { mustplay }) {
  const [columns, rows] = sidesOf(size);
  return mustplay.length + black.length + white.length < columns * rows;
}

/**
 * @param {Facts["inferior"][number]} inferior
 * @returns {Mark[]}
 */
function inferiorMark({ cell, kind, by }) {
  if (kind === "captured") return [{ cell, kind, player: by, says: `captured by ${nameOf(by)}` }];
  return kind === "dead" ? [{ cell, kind }] : [];
}

/**
 * @param {Connection[]} connections
 * @returns {Mark[]}
 */
function carrierMarks(connections) {
  const marks = connections.flatMap(({ player, carrier }) =>
    marking(carrier, { kind: "carrier", player, says: `carrier of ${nameOf(player)}` }),
  );
  return [...new Map(marks.map((mark) => [mark.cell, mark])).values()];
}

/**
 * A line to an edge ends where the carrier meets it.
 * @param {Connection} connection
 * @param {Position} position
 * @returns {Link}
 */
function linkOf(connection, position) {
  const { player, ends, carrier } = connection;
  if (carrier.length === 0) return { through: [], kind: player };
  const cells = carrier.map(placeOf);
  const places = ends
    .filter((end) => !EDGES[end])
    .map((end) => placeOf(nearest(end, connection, position)));
  const edge = ends.find((end) => EDGES[end]);
  if (!edge || places.length === 0) return { through: places, kind: player };
  const [across, isFar] = [player === "black" ? 1 : 0, edge === "bottom" || edge === "right"];
  const level = isFar ? sidesOf(position.size)[across] - 1 : 0;
  const landing = cells
    .filter((place) => place[across] === level)
    .map((place) => place[1 - across]);
  const along =
    landing.length > 0
      ? landing.reduce((sum, each) => sum + each) / landing.length
      : places[0][1 - across];
  const beyond = isFar ? 0.5 : -0.5;
  /** @type {Point} */
  const end = [along - beyond / 2, level + beyond];
  return { through: [places[0], across === 1 ? end : [end[1], end[0]]], kind: player };
}

/**
 * The stone of a group that is nearest a connection's carrier.
 * @param {string} stone
 * @param {Connection} connection
 * @param {Position} position
 */
function nearest(stone, { player, carrier }, position) {
  /** @param {string} own */
  const remoteness = (own) => {
    const [column, row] = placeOf(own);
    return carrier
      .map(placeOf)
      .reduce(
        (sum, [c, r]) => sum + (c - column) ** 2 + (r - row) ** 2 + (c - column) * (r - row),
        0,
      );
  };
  return groupOf(stone, position[player]).sort((a, b) => remoteness(a) - remoteness(b))[0];
}
